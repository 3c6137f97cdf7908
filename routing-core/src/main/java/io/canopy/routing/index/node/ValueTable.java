package io.canopy.routing.index.node;

import static java.util.Objects.requireNonNull;

import io.canopy.routing.index.clue.Keys;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An immutable hash table from values to nodes. It has about as many buckets as a bucket has
 * values, and each bucket is an open-addressed table. So a look-up is two steps at any size, and a
 * change copies only about the square root of the whole.
 */
final class ValueTable {
  /** A table of under 2^5 values has one bucket, since copying so few costs little. */
  private static final int SMALLEST_BUCKET_BITS = 5;

  /** Stands where a value was removed, so that a removal moves nothing. */
  private static final TreeNode VACATED = TreeNode.EMPTY;

  private final int size;
  private final int vacated;

  /** By bucket and position. A position with no node is free. */
  private final long[][] keys;

  private final @Nullable Object[][] values;
  private final @Nullable TreeNode[][] nodes;

  private ValueTable(
      int size,
      int vacated,
      long[][] keys,
      @Nullable Object[][] values,
      @Nullable TreeNode[][] nodes) {
    this.size = size;
    this.vacated = vacated;
    this.keys = keys;
    this.values = values;
    this.nodes = nodes;
  }

  private record Row(long key, Object value, TreeNode node) {}

  static ValueTable of(Map<Object, TreeNode> children) {
    List<Row> rows = new ArrayList<>(children.size());
    children.forEach((value, node) -> rows.add(new Row(Keys.identity(value), value, node)));
    return of(rows);
  }

  private static ValueTable of(List<Row> rows) {
    int buckets = bucketsFor(rows.size());
    ValueTable table =
        new ValueTable(
            rows.size(), 0, new long[buckets][], new Object[buckets][], new TreeNode[buckets][]);
    List<List<Row>> byBucket = Stream.<List<Row>>generate(ArrayList::new).limit(buckets).toList();
    rows.forEach(row -> byBucket.get(table.bucket(row.key)).add(row));
    for (int bucket = 0; bucket < buckets; bucket++) {
      table.fill(bucket, byBucket.get(bucket));
    }
    return table;
  }

  private static int bucketsFor(int size) {
    int bits = Integer.SIZE - Integer.numberOfLeadingZeros(size);
    return 1 << Math.max(0, Math.min(bits - SMALLEST_BUCKET_BITS, (bits + 1) / 2));
  }

  private static long hash(long key) {
    return (key ^ (key >>> 29)) * 0x9E3779B97F4A7C15L;
  }

  private int bucket(long key) {
    return (int) (hash(key) >>> 48) & (nodes.length - 1);
  }

  private static int start(long key, int capacity) {
    long hash = hash(key);
    return (int) ((hash >>> 34) ^ (hash >>> 57) ^ (hash >>> 20)) & (capacity - 1);
  }

  /** Sets a bucket of a table that is not yet shared. At most half of its positions are taken. */
  private void fill(int bucket, List<Row> rows) {
    int capacity = HashCommon.nextPowerOfTwo(Math.max(1, 2 * rows.size()));
    keys[bucket] = new long[capacity];
    values[bucket] = new Object[capacity];
    nodes[bucket] = new TreeNode[capacity];
    for (Row row : rows) {
      int at = find(bucket, row.key, row.value);
      keys[bucket][at] = row.key;
      values[bucket][at] = row.value;
      nodes[bucket][at] = row.node;
    }
  }

  /** Returns the position of a value, or the free one where it would go. */
  private int find(int bucket, long key, Object value) {
    long[] bucketKeys = keys[bucket];
    @Nullable TreeNode[] bucketNodes = nodes[bucket];
    int at = start(key, bucketKeys.length);
    while (bucketNodes[at] != null && !(bucketKeys[at] == key && isSame(key, value, bucket, at))) {
      at = (at + 1) & (bucketKeys.length - 1);
    }
    return at;
  }

  private boolean isSame(long key, Object value, int bucket, int at) {
    return (key >= 0 && value instanceof String) || value.equals(values[bucket][at]);
  }

  int size() {
    return size;
  }

  /** Returns the node of a value. For one that is not there, it is null or empty. */
  @Nullable TreeNode get(Object value) {
    return get(Keys.identity(value), value);
  }

  @Nullable TreeNode get(long key, Object value) {
    int bucket = bucket(key);
    return nodes[bucket][find(bucket, key, value)];
  }

  /** Returns this table with another node for a value, or with none. */
  ValueTable with(Object value, @Nullable TreeNode node) {
    long key = Keys.identity(value);
    int bucket = bucket(key);
    int at = find(bucket, key, value);
    TreeNode old = nodes[bucket][at];
    @Nullable TreeNode[][] newNodes = nodes.clone();
    newNodes[bucket] = nodes[bucket].clone();
    newNodes[bucket][at] = node == null ? VACATED : node;
    if (old != null) {
      int step = node == null ? -1 : old.size == 0 ? 1 : 0;
      ValueTable changed = new ValueTable(size + step, vacated - step, keys, values, newNodes);
      return changed.vacated > changed.size ? changed.rehashed() : changed;
    }
    ValueTable grown = new ValueTable(size + 1, vacated, keys.clone(), values.clone(), newNodes);
    grown.keys[bucket] = keys[bucket].clone();
    grown.keys[bucket][at] = key;
    grown.values[bucket] = values[bucket].clone();
    grown.values[bucket][at] = value;
    return bucketsFor(grown.size) > nodes.length ? grown.rehashed() : grown.withRoomIn(bucket);
  }

  private ValueTable rehashed() {
    List<Row> rows = new ArrayList<>(size);
    IntStream.range(0, nodes.length).forEach(bucket -> addRows(bucket, rows));
    return of(rows);
  }

  /** Enlarges or sweeps a bucket that is over half full, in a table that is not yet shared. */
  private ValueTable withRoomIn(int bucket) {
    int taken = 0;
    for (TreeNode node : nodes[bucket]) {
      taken += node == null ? 0 : 1;
    }
    if (2 * taken <= nodes[bucket].length) {
      return this;
    }
    List<Row> rows = new ArrayList<>(taken);
    addRows(bucket, rows);
    fill(bucket, rows);
    return new ValueTable(size, vacated - (taken - rows.size()), keys, values, nodes);
  }

  private void addRows(int bucket, List<Row> rows) {
    for (int at = 0; at < nodes[bucket].length; at++) {
      TreeNode node = nodes[bucket][at];
      if (node != null && node.size > 0) {
        rows.add(new Row(keys[bucket][at], requireNonNull(values[bucket][at]), node));
      }
    }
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
    for (int bucket = 0; bucket < nodes.length; bucket++) {
      for (int at = 0; at < nodes[bucket].length; at++) {
        TreeNode node = nodes[bucket][at];
        if (node != null && node.size > 0 && !test.test(requireNonNull(values[bucket][at]), node)) {
          return false;
        }
      }
    }
    return true;
  }
}
