package io.canopy.routing.index.clue;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rules out most texts that lack an entry's {@link Clue.Word}s, without fetching its patterns. Each
 * run of three characters hashes to a byte. An entry keeps eight such bytes of its words in one
 * long, and a text has a bit for each byte that it yields.
 *
 * @param sample the eight bytes
 */
public record Trigrams(Column column, long sample) {
  /** As longs it is the slot of its column, and the sample. */
  public static final int LONGS = 2;

  /** The longs that have a bit for each byte. */
  public static final int MARKS = 4;

  /** A longer text would set nearly all bits. */
  private static final int LONGEST_TEXT = 512;

  private static final int LENGTH = 3;

  /** Returns the trigrams of the first column that must hold a word long enough, or else null. */
  public static @Nullable Trigrams of(List<Clue> clues) {
    Column column = null;
    IntArrayList hashes = new IntArrayList();
    for (Clue clue : clues) {
      if (clue instanceof Clue.Word word
          && word.spellings().size() == 1
          && (hashes.isEmpty() || word.column().equals(column))) {
        column = word.column();
        String spelling = word.spellings().get(0);
        for (int at = 0; at + LENGTH <= spelling.length(); at++) {
          hashes.add(hashAt(spelling, at));
        }
      }
    }
    if (column == null || hashes.isEmpty()) {
      return null;
    }
    long sample = 0;
    for (int i = 0; i < Long.BYTES; i++) {
      sample = sample << Byte.SIZE | hashes.getInt(i * (hashes.size() - 1) / (Long.BYTES - 1));
    }
    return new Trigrams(column, sample);
  }

  private static int hashAt(String text, int at) {
    int run = text.charAt(at) << 16 ^ text.charAt(at + 1) << 8 ^ text.charAt(at + 2);
    return (run * 0x9E3779B9) >>> (Integer.SIZE - Byte.SIZE);
  }

  /** Sets the bits of what a column has in an event: a text, several, or null for none. */
  public static void mark(@Nullable Object place, long[] marks) {
    if (!(place instanceof String text) || text.length() > LONGEST_TEXT) {
      Arrays.fill(marks, place == null ? 0 : -1);
      return;
    }
    Arrays.fill(marks, 0);
    for (int at = 0; at + LENGTH <= text.length(); at++) {
      int hash = hashAt(text, at);
      marks[hash >>> 6] |= 1L << hash;
    }
  }

  /** Tells whether the bit of each byte of a sample is set. */
  public static boolean areAllIn(long sample, long[] marks) {
    long all = 1;
    for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
      int hash = (int) (sample >>> shift) & 0xFF;
      all &= marks[hash >>> 6] >>> hash;
    }
    return all != 0;
  }
}
