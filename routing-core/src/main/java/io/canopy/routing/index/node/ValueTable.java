package io.canopy.routing.index.node;

import static java.util.Objects.requireNonNull;

import io.canopy.routing.index.clue.Keys;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An open-addressed hash table from values to nodes, of which a change makes a new version.
 *
 * <p>The nodes lie in pages three levels deep, so a change copies only about the cube root of the
 * whole. Versions share the arrays of values and keys. A value keeps its position until the table
 * is made anew, and a version looks only at the positions where it has a node.
 */
final class ValueTable {
  /** Enough for more values than any heap holds. */
  static final int HASH_BITS = 28;

  private static final int HASH_MASK = (1 << HASH_BITS) - 1;

  /** A page has at least 2^5 positions, since copying so few costs little. */
  private static final int FEWEST_PAGE_BITS = 5;

  /** Stands where a value was removed, so that a removal moves nothing. */
  private static final TreeNode VACATED = TreeNode.EMPTY;

  private final long[] keys;
  private final @Nullable Object[] values;

  /** A position with no node is free, and at least half of them are. */
  private final @Nullable TreeNode[][][] pages;

  private final int pageBits;
  private int size;
  private int vacated;

  private ValueTable(int room) {
    int positions = HashCommon.nextPowerOfTwo(2 * Math.max(1, room));
    keys = new long[positions];
    values = new Object[positions];
    pageBits = Math.max(FEWEST_PAGE_BITS, (Integer.numberOfTrailingZeros(positions) + 2) / 3);
    int inAPage = Math.min(positions, 1 << pageBits);
    int inABook = Math.min(positions / inAPage, 1 << pageBits);
    pages = new TreeNode[positions / inAPage / inABook][inABook][inAPage];
  }

  /** Copies a table so that the node at one position can be set. */
  private ValueTable(ValueTable before, int at) {
    keys = before.keys;
    values = before.values;
    pageBits = before.pageBits;
    size = before.size;
    vacated = before.vacated;
    pages = before.pages.clone();
    @Nullable TreeNode[][] book = pages[at >>> (2 * pageBits)].clone();
    book[within(at >>> pageBits)] = before.pageOf(at).clone();
    pages[at >>> (2 * pageBits)] = book;
  }

  static ValueTable of(Map<Object, TreeNode> children) {
    ValueTable table = new ValueTable(children.size());
    children.forEach((value, node) -> table.add(Keys.identity(value), value, node));
    return table;
  }

  /** For a table that is not yet shared. */
  private void add(long key, Object value, TreeNode node) {
    int at = find(key, value);
    keys[at] = key;
    values[at] = value;
    pageOf(at)[within(at)] = node;
    size++;
  }

  private int within(int at) {
    return at & ((1 << pageBits) - 1);
  }

  private @Nullable TreeNode[] pageOf(int at) {
    return pages[at >>> (2 * pageBits)][within(at >>> pageBits)];
  }

  @Nullable TreeNode nodeAt(int at) {
    return pageOf(at)[within(at)];
  }

  static int hashOf(Object value) {
    return hash(Keys.identity(value));
  }

  private static int hash(long key) {
    return (int) HashCommon.murmurHash3(key) & HASH_MASK;
  }

  /** Returns the first position of a value whose hash an int ends in, or else a free one. */
  int positionOf(int hash) {
    int at = hash & (keys.length - 1);
    while (nodeAt(at) != null && hash(keys[at]) != (hash & HASH_MASK)) {
      at = (at + 1) & (keys.length - 1);
    }
    return at;
  }

  /** Returns the position of a value, or the free one where it would go. */
  private int find(long key, Object value) {
    int at = hash(key) & (keys.length - 1);
    while (nodeAt(at) != null && !(keys[at] == key && isSame(key, value, at))) {
      at = (at + 1) & (keys.length - 1);
    }
    return at;
  }

  private boolean isSame(long key, Object value, int at) {
    return (key >= 0 && value instanceof String) || value.equals(values[at]);
  }

  int size() {
    return size;
  }

  /** Returns the node of a value. For one that is not there, it is null or empty. */
  @Nullable TreeNode get(Object value) {
    return get(Keys.identity(value), value);
  }

  @Nullable TreeNode get(long key, Object value) {
    return nodeAt(find(key, value));
  }

  /** Returns this table with the node of a value changed. Null stands for none. */
  ValueTable with(Object value, UnaryOperator<@Nullable TreeNode> change) {
    long key = Keys.identity(value);
    int at = find(key, value);
    TreeNode old = nodeAt(at);
    if (old == null) {
      boolean isFull = 2 * (size + vacated) >= keys.length;
      ValueTable grown = isFull ? madeAnew() : new ValueTable(this, at);
      grown.add(key, value, requireNonNull(change.apply(null)));
      return grown;
    }
    return withNodeAt(at, change.apply(old));
  }

  /** Returns this table with another node, or null for none, at a position that is not free. */
  ValueTable withNodeAt(int at, @Nullable TreeNode node) {
    ValueTable changed = new ValueTable(this, at);
    changed.pageOf(at)[within(at)] = node == null ? VACATED : node;
    int step = node == null ? -1 : VACATED.equals(nodeAt(at)) ? 1 : 0;
    changed.size += step;
    changed.vacated -= step;
    return changed.vacated > changed.size ? changed.madeAnew() : changed;
  }

  /** Drops the values that were removed, and leaves room for enough changes to pay for that. */
  private ValueTable madeAnew() {
    ValueTable table = new ValueTable(size + size / 4 + 1);
    for (int at = 0; at < keys.length; at++) {
      TreeNode node = nodeAt(at);
      if (node != null && node.size > 0) {
        table.add(keys[at], requireNonNull(values[at]), node);
      }
    }
    return table;
  }

  void forEach(BiConsumer<Object, TreeNode> action) {
    all(
        (value, node) -> {
          action.accept(value, node);
          return true;
        });
  }

  /** Tests each value with its node, until one fails. */
  boolean all(BiPredicate<Object, TreeNode> test) {
    for (int at = 0; at < keys.length; at++) {
      TreeNode node = nodeAt(at);
      if (node != null && node.size > 0 && !test.test(requireNonNull(values[at]), node)) {
        return false;
      }
    }
    return true;
  }
}
