package io.canopy.routing.index.node;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.primitives.Longs;
import io.canopy.filter.Conjunction;
import io.canopy.routing.index.clue.Column;
import io.canopy.routing.index.clue.Entry;
import io.canopy.routing.index.clue.Item;
import io.canopy.routing.index.clue.Signatures;
import io.canopy.routing.index.visit.Probe;
import io.canopy.routing.index.visit.Query;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The few entries that stay at a node, packed in one array so that a scan follows no pointer.
 * Immutable.
 *
 * <p>The array starts with a table of three longs for each entry: its {@link Signatures} of names
 * and of values, and the header of its {@link EntryCode}, which also says where its checks lie. The
 * checks follow the table, and a {@link Guide} may follow them.
 */
class Leaf {
  private static final int WORDS = 3;
  private static final int NAMES = 0;
  private static final int VALUES = 1;
  private static final int HEADER = 2;

  static final Leaf NONE = new Leaf(new long[0], new Object[0]);

  private final long[] code;

  /** Each entry's key, and then its conjunction. */
  private final Object[] references;

  /** Kept here, so that a scan that finds nothing need not fetch the references from memory. */
  private final byte count;

  private final boolean hasGuide;

  private Leaf(long[] code, Object[] references) {
    checkArgument(references.length / 2 <= Integer.SIZE, "a scan has no bit for so many entries");
    this.references = references;
    this.count = (byte) (references.length / 2);
    long[] guide = count < Guide.FEWEST_ENTRIES ? null : guideTo(code, count);
    this.hasGuide = guide != null;
    this.code = guide == null ? code : Longs.concat(code, guide);
  }

  Leaf(Leaf same) {
    this.code = same.code;
    this.references = same.references;
    this.count = same.count;
    this.hasGuide = same.hasGuide;
  }

  /** Returns the guide by the key that the first entry checks first, or null if none is of use. */
  private static long @Nullable [] guideTo(long[] code, int count) {
    int keyAt = EntryCode.firstKeyAt(code[HEADER], code, WORDS * count);
    if (keyAt < 0 || Column.isIdentityAt(keyAt)) {
      return null;
    }
    long[] ends = new long[2 * count];
    for (int index = 0; index < count; index++) {
      long header = code[WORDS * index + HEADER];
      EntryCode.copyHull(header, code, start(header, count), keyAt, ends, 2 * index);
    }
    return Guide.of(keyAt, ends);
  }

  final int count() {
    return count;
  }

  /** Reads a little of what a scan will: see {@link Probe#fetched}. */
  final int touch() {
    return code.length;
  }

  /** Returns where the checks of the entry with a header start. */
  private int start(long header) {
    return start(header, count);
  }

  private static int start(long header, int count) {
    return WORDS * count + (int) (header >>> EntryCode.BITS_USED);
  }

  /** Returns where the checks of the last entry end. */
  private int end() {
    return code.length - (hasGuide ? Guide.LONGS : 0);
  }

  /** Returns this leaf with more entries. */
  final Leaf with(List<Item> items) {
    int table = WORDS * count;
    int added = WORDS * items.size();
    long[] rows = new long[added];
    Object[] moreReferences = Arrays.copyOf(references, references.length + 2 * items.size());
    LongArrayList checks = new LongArrayList(16 * items.size());
    for (int i = 0; i < items.size(); i++) {
      Item item = items.get(i);
      rows[WORDS * i + NAMES] = item.names();
      rows[WORDS * i + VALUES] = item.values();
      long offset = (long) end() - table + checks.size();
      rows[WORDS * i + HEADER] = offset << EntryCode.BITS_USED | EntryCode.write(item, checks);
      moreReferences[references.length + 2 * i] = item.entry().key();
      moreReferences[references.length + 2 * i + 1] = item.entry().conjunction();
    }
    long[] moreCode = new long[end() + added + checks.size()];
    System.arraycopy(code, 0, moreCode, 0, table);
    System.arraycopy(rows, 0, moreCode, table, added);
    System.arraycopy(code, table, moreCode, table + added, end() - table);
    checks.getElements(0, moreCode, end() + added, checks.size());
    return new Leaf(moreCode, moreReferences);
  }

  /** Returns the index of an entry that this leaf has. */
  final int indexOf(Entry entry) {
    int index = 0;
    while (EntryCode.group(code[WORDS * index + HEADER]) != entry.group()
        || !conjunction(index).equals(entry.conjunction())) {
      index++;
    }
    return index;
  }

  /** Returns the index of a group's entry that lies nowhere else in the tree, or -1. */
  final int indexOfUncopied(int group) {
    for (int index = 0; index < count; index++) {
      long header = code[WORDS * index + HEADER];
      if (EntryCode.group(header) == group && !EntryCode.isCopied(header)) {
        return index;
      }
    }
    return -1;
  }

  /** Returns the signature of the attributes that an entry needs. */
  final long names(int index) {
    return code[WORDS * index + NAMES];
  }

  /** Returns this leaf without an entry. */
  final Leaf without(int index) {
    int row = WORDS * index;
    int from = start(code[row + HEADER]);
    int length = EntryCode.length(code[row + HEADER]);
    long[] less = new long[end() - WORDS - length];
    System.arraycopy(code, 0, less, 0, row);
    System.arraycopy(code, row + WORDS, less, row, from - row - WORDS);
    System.arraycopy(code, from + length, less, from - WORDS, end() - from - length);
    for (int later = row + HEADER; later < WORDS * (count - 1); later += WORDS) {
      less[later] -= (long) length << EntryCode.BITS_USED;
    }
    Object[] fewer = Arrays.copyOf(references, references.length - 2);
    System.arraycopy(references, 2 * index + 2, fewer, 2 * index, fewer.length - 2 * index);
    return new Leaf(less, fewer);
  }

  private Conjunction conjunction(int index) {
    return (Conjunction) references[2 * index + 1];
  }

  private Entry entry(int index) {
    return new Entry(
        conjunction(index), references[2 * index], EntryCode.group(code[WORDS * index + HEADER]));
  }

  /**
   * Adds the entries to a list. One that is copied into several leaves is added only once, which
   * the set keeps track of.
   */
  final void collectOwn(List<Entry> entries, Set<Entry> copied) {
    for (int i = 0; i < count; i++) {
      Entry entry = entry(i);
      if (!EntryCode.isCopied(code[WORDS * i + HEADER]) || copied.add(entry)) {
        entries.add(entry);
      }
    }
  }

  /**
   * Takes a bit for each of some entries, and clears the lowest while what has been read of an
   * event rules its entry out. This is the hottest loop of a match, and calls nothing so that it
   * stays in registers.
   */
  private int nextLeft(int entries, Probe probe) {
    long[] words = code;
    long[] keys = probe.keys;
    long unread = probe.unread;
    long absentNames = ~probe.names;
    long absentValues = ~probe.values;
    for (int left = entries; left != 0; left &= left - 1) {
      int row = WORDS * Integer.numberOfTrailingZeros(left);
      long lacking = words[row + NAMES] & absentNames;
      long header = words[row + HEADER];
      if ((lacking | (words[row + VALUES] & absentValues)) == 0
          ? !EntryCode.fails(header, words, start(header), keys)
          : lacking != 0 && (lacking & ~unread) == 0) {
        return left;
      }
    }
    return 0;
  }

  /** Reports the entries that an event matches. */
  final void scan(Probe probe) {
    long[] words = code;
    int all = (int) ((1L << count) - 1);
    int entries = hasGuide ? all & Guide.entriesFor(words, probe.keys) : all;
    for (int left = nextLeft(entries, probe);
        left != 0;
        left = nextLeft(left & (left - 1), probe)) {
      int index = Integer.numberOfTrailingZeros(left);
      int row = WORDS * index;
      if (probe.mayHave(words[row + NAMES], words[row + VALUES])) {
        long header = words[row + HEADER];
        if (EntryCode.passes(header, words, start(header), probe)
            && (EntryCode.isSure(header, words, start(header), probe)
                || probe.meets(conjunction(index), EntryCode.isCopied(header)))) {
          probe.hits.add(EntryCode.group(header), references[2 * index]);
        }
      }
    }
  }

  /** Offers a query the entries that signatures and checks do not rule out, until it stops. */
  final boolean offerTo(Query query) {
    for (int index = 0; index < count; index++) {
      int row = WORDS * index;
      long header = code[row + HEADER];
      if (query.admitsSignature(code[row + NAMES], code[row + VALUES])
          && EntryCode.admits(header, code, start(header), query)
          && !query.offer(entry(index), EntryCode.isCopied(header))) {
        return false;
      }
    }
    return true;
  }
}
