package io.canopy.routing.index.node;

import static java.util.Objects.requireNonNull;

import com.google.common.math.IntMath;
import io.canopy.filter.Conjunction;
import io.canopy.routing.index.clue.Entry;
import io.canopy.routing.index.clue.Item;
import io.canopy.routing.index.visit.Probe;
import io.canopy.routing.index.visit.Query;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Up to thousands of entries that are not worth dividing further, read in one sweep. Either their
 * signatures and {@link Sketches} tell them apart at less cost than many small partitions would, or
 * no single attribute does, as with wide ranges on many. Then the bitmaps of a {@link Grid} rule
 * out 64 at a time. A block is the last partition of its node, takes any entry, and has no
 * children.
 *
 * <p>Each entry has a position, which is never used again. When none is left, the node plans anew.
 * Versions of a block share most arrays, since an addition only writes past what they have used.
 */
final class Block extends Partition {
  /** Long rows of bits are read faster, but a change waits while a block is planned anew. */
  static final int MOST_ENTRIES = 32_768;

  /** A change copies the references of so many positions. */
  private static final int IN_A_PAGE = 32;

  /**
   * The code of so many positions shares an array. One for all would take megabytes, which the
   * default collector rounds up to whole regions.
   */
  private static final int IN_A_CHAPTER = 512;

  /** A chapter grows by this part of its length, since the code is most of the memory. */
  private static final int GROWTH = 8;

  private static final int IN_A_CACHE_LINE = 8;

  private final @Nullable Grid grid;

  private final Axes axes;

  /**
   * The signature of names for each position, and after those each one's signature of values and
   * its sketch. Bitmaps have no need of them.
   */
  private final long[] signatures;

  /** For each position, where its header lies in its chapter, and its entry's hash. */
  private final int[] starts;

  private final int[] hashes;

  /** A bit for each position that has an entry. */
  private final long[] held;

  /** The key and conjunction of each position, or nulls. */
  private final @Nullable Object[][] pages;

  private long[][] chapters;
  private int lastChapterUsed;
  private int used;

  /** Makes a block of items, with bitmaps or else sketches on some axes. */
  Block(List<Item> items, Axes axes, boolean bitmaps) {
    super(0, items);
    int words = Math.min(2 * size, size + MOST_ENTRIES / 4) / Long.SIZE + 1;
    int positions = words * Long.SIZE;
    this.axes = axes;
    grid = bitmaps ? new Grid(axes, words) : null;
    signatures = new long[bitmaps ? 0 : 3 * positions];
    starts = new int[positions];
    hashes = new int[positions];
    held = new long[words];
    pages = new Object[positions / IN_A_PAGE][];
    Arrays.fill(pages, new Object[2 * IN_A_PAGE]);
    chapters = new long[IntMath.divide(positions, IN_A_CHAPTER, RoundingMode.CEILING)][0];
    items.forEach(this::add);
  }

  private Block(Block before, Edit edit) {
    super(before, edit);
    grid = before.grid;
    axes = before.axes;
    signatures = before.signatures;
    starts = before.starts;
    hashes = before.hashes;
    held = before.held.clone();
    pages = before.pages.clone();
    chapters = before.chapters;
    lastChapterUsed = before.lastChapterUsed;
    used = before.used;
    if (edit.adds()) {
      add(edit.item());
    } else {
      set(positionOf(edit.item().entry()), null);
    }
  }

  /** For the constructors alone. */
  private void add(Item item) {
    LongArrayList own = LongArrayList.of(0);
    own.set(0, EntryCode.write(item, own));
    int start = used % IN_A_CHAPTER == 0 ? 0 : lastChapterUsed;
    lastChapterUsed = start + own.size();
    if (lastChapterUsed > code(used).length) {
      chapters = chapters.clone();
      chapters[used / IN_A_CHAPTER] = Arrays.copyOf(code(used), lastChapterUsed + start / GROWTH);
    }
    own.getElements(0, code(used), start, own.size());
    if (grid != null) {
      grid.add(item, used);
    } else {
      signatures[used] = item.names();
      signatures[valuesAt(used)] = item.values();
      signatures[valuesAt(used) + 1] = Sketches.of(item, axes);
    }
    starts[used] = start;
    hashes[used] = item.entry().hashCode();
    set(used++, item.entry());
  }

  private long[] code(int position) {
    return chapters[position / IN_A_CHAPTER];
  }

  private long header(int position) {
    return code(position)[starts[position]];
  }

  private int valuesAt(int position) {
    return held.length * Long.SIZE + 2 * position;
  }

  private void set(int position, @Nullable Entry entry) {
    @Nullable Object[] page = pages[position / IN_A_PAGE].clone();
    page[2 * (position % IN_A_PAGE)] = entry == null ? null : entry.key();
    page[2 * (position % IN_A_PAGE) + 1] = entry == null ? null : entry.conjunction();
    pages[position / IN_A_PAGE] = page;
    held[position / Long.SIZE] ^= 1L << position;
  }

  private Object key(int position) {
    return requireNonNull(pages[position / IN_A_PAGE][2 * (position % IN_A_PAGE)]);
  }

  private Conjunction conjunction(int position) {
    return (Conjunction)
        requireNonNull(pages[position / IN_A_PAGE][2 * (position % IN_A_PAGE) + 1]);
  }

  private Entry entry(int position) {
    return new Entry(conjunction(position), key(position), EntryCode.group(header(position)));
  }

  private int positionOf(Entry entry) {
    int hash = entry.hashCode();
    int position = 0;
    while (hashes[position] != hash
        || (held[position / Long.SIZE] & 1L << position) == 0
        || !entry(position).equals(entry)) {
      position++;
    }
    return position;
  }

  @Override
  boolean appliesTo(Item item) {
    return true;
  }

  @Override
  Partition edit(Edit edit) {
    return new Block(this, edit);
  }

  @Override
  boolean isSpent(Edit edit) {
    return edit.adds() ? used == starts.length : 4 * size < used;
  }

  @Override
  long touch() {
    long touched = (long) held.length + chapters.length;
    for (int at = 0; at < Math.min(used, signatures.length); at += IN_A_CACHE_LINE) {
      touched += signatures[at];
    }
    return touched;
  }

  @Override
  void match(Probe probe) {
    int[] positions = probe.positions(used + 1);
    int count = grid != null ? sift(grid, positions, probe) : sweep(positions, probe);
    long fetched = 0;
    for (int i = 0; i < count; i++) {
      fetched += header(positions[i]);
    }
    probe.fetched = fetched;
    probe.work += count;
    for (int i = 0; i < count; i++) {
      check(positions[i], probe);
    }
  }

  /** Lists the positions that the bitmaps leave, and returns their number. */
  private int sift(Grid bitmaps, int[] positions, Probe probe) {
    int words = IntMath.divide(used, Long.SIZE, RoundingMode.CEILING);
    long[] left = probe.bitmap(words);
    System.arraycopy(held, 0, left, 0, words);
    bitmaps.sift(left, words, probe);
    int count = 0;
    for (int word = 0; word < words; word++) {
      for (long bits = left[word]; bits != 0; bits &= bits - 1) {
        positions[count++] = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
      }
    }
    probe.work += words;
    return count;
  }

  /**
   * Lists the positions that signatures and sketches leave, and returns their number. Each position
   * is written and then counted or not, since a branch would often be mispredicted.
   */
  private int sweep(int[] positions, Probe probe) {
    probe.read(names);
    long absentNames = ~probe.names;
    int named = 0;
    for (int position = 0; position < used; position++) {
      positions[named] = position;
      named += oneIfZero(signatures[position] & absentNames);
    }
    long absentValues = ~probe.values;
    int[] buckets = named == 0 ? probe.buckets : axes.bucketsOf(probe);
    int count = 0;
    for (int i = 0; i < named; i++) {
      int position = positions[i];
      positions[count] = position;
      count +=
          oneIfZero(
              (signatures[valuesAt(position)] & absentValues)
                  | Sketches.refusals(signatures[valuesAt(position) + 1], buckets)
                  | (~held[position >>> 6] & 1L << position));
    }
    probe.work += used;
    return count;
  }

  private static int oneIfZero(long bits) {
    return (int) ((~bits & (bits - 1)) >>> 63);
  }

  private void check(int position, Probe probe) {
    long[] code = code(position);
    int start = starts[position];
    long header = code[start];
    if (EntryCode.passes(header, code, start + 1, probe)
        && (EntryCode.isSure(header, code, start + 1, probe)
            || probe.meets(conjunction(position), EntryCode.isCopied(header)))) {
      probe.hits.add(EntryCode.group(header), key(position));
    }
  }

  @Override
  boolean search(Query query) {
    long[] left = held.clone();
    if (grid != null) {
      grid.sift(left, query);
    }
    BitSet positions = BitSet.valueOf(left);
    boolean goesOn = query.enter(positions.cardinality());
    for (int at = positions.nextSetBit(0); goesOn && at >= 0; at = positions.nextSetBit(at + 1)) {
      if (grid != null || query.admitsSignature(signatures[at], signatures[valuesAt(at)])) {
        long header = header(at);
        goesOn =
            !EntryCode.admits(header, code(at), starts[at] + 1, query)
                || query.offer(entry(at), EntryCode.isCopied(header));
      }
    }
    return goesOn;
  }

  @Override
  public boolean allChildren(Predicate<TreeNode> test) {
    return true;
  }

  @Override
  void collect(List<Entry> entries, Set<Entry> copied) {
    BitSet.valueOf(held).stream()
        .filter(position -> !EntryCode.isCopied(header(position)) || copied.add(entry(position)))
        .forEach(position -> entries.add(entry(position)));
  }
}
