package io.canopy.routing.index.node;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.List;

/**
 * Finds the few places in a text where a word of a trie may start, with one look at a table for
 * each character. It is the Shift-And search, for all words at once.
 *
 * <p>The table goes by the hash of a <i>run</i> of three characters. The low byte of an entry has
 * bit n set if some word has that run at index n, and the high byte if that is the word's last run
 * or its eighth. A place passes if the runs from there on have the low bits in turn, up to one that
 * has the high bit too. A shorter word is padded to a run, and each such length costs another look.
 *
 * <p>Versions of a partition share the bits, which are set but never cleared. So a match may see a
 * bit of a later version, which only costs it a needless walk of the trie.
 */
final class Sieve {
  private static final int RUN = 3;
  private static final int MOST_RUNS = Byte.SIZE;

  /** How many places are sifted at once. With the runs after the last, they fill a long. */
  static final int WINDOW = Long.SIZE - MOST_RUNS;

  /** The bits of a word with a single run. */
  private static final int WHOLE_WORD = 1 << Byte.SIZE | 1;

  /**
   * The entries that a word needs for few places to pass by chance. One with a single run needs
   * most, and each further run halves that.
   */
  private static final int MOST_FOR_A_WORD = 32;

  private static final int FEWEST_FOR_A_WORD = 4;

  private final char[] table;
  private final int shift;

  /** Has bit n set if a word has n characters, and is shorter than a run. */
  private final int shortLengths;

  /** How many more entries words may need before it is made anew. Only the writer looks. */
  private int room;

  Sieve(Trie trie) {
    List<String> words = trie.words();
    int entries = words.stream().mapToInt(Sieve::entriesFor).sum();
    table = new char[HashCommon.nextPowerOfTwo(Math.max(2, entries))];
    shift = Long.numberOfLeadingZeros(table.length) + 1;
    shortLengths = words.stream().mapToInt(Sieve::bitIfShort).reduce(0, (a, b) -> a | b);
    room = 2 * table.length;
    words.forEach(this::set);
  }

  private static int lastRunOf(String word) {
    return Math.min(Math.max(0, word.length() - RUN), MOST_RUNS - 1);
  }

  private static int entriesFor(String word) {
    return Math.max(FEWEST_FOR_A_WORD, MOST_FOR_A_WORD >> lastRunOf(word));
  }

  private static int bitIfShort(String word) {
    return word.length() < RUN ? 1 << word.length() : 0;
  }

  /**
   * Returns a sieve for a trie that has just gained a word. If too many bits are set, or the word
   * is the first of a short length, it is made anew, which also clears the bits of removed words.
   */
  Sieve with(String word, Trie trie) {
    if ((bitIfShort(word) & ~shortLengths) != 0 || room <= 0) {
      return new Sieve(trie);
    }
    set(word);
    return this;
  }

  private void set(String word) {
    int last = lastRunOf(word);
    int fresh = 0;
    long run = rolled(rolled(0, word, 0), word, 1);
    for (int at = 0; at <= last; at++) {
      run = rolled(run, word, at + RUN - 1);
      int bits = (at == last ? WHOLE_WORD : 1) << at;
      fresh |= bits & ~table[index(run)];
      table[index(run)] |= (char) bits;
    }
    room -= fresh == 0 ? 0 : entriesFor(word);
  }

  /** Returns a run, which fills a long from the top, moved on to a character or past the end. */
  private static long rolled(long run, String text, int at) {
    return (run | (at < text.length() ? text.charAt(at) : 0)) << Character.SIZE;
  }

  /** Returns bit n set if a word may start n places after an index, within the window. */
  long starts(String text, int from) {
    int runs = Math.min(text.length() - from, Long.SIZE);
    long run = rolled(rolled(0, text, from), text, from + 1);
    int begun = 0;
    long ago = 0;
    for (int at = from; at < from + runs; at++) {
      run = rolled(run, text, at + RUN - 1);
      int bits = table[index(run)];
      bits |= (shortLengths & 1 << 1) == 0 ? 0 : bitsOfShort(run, 1);
      bits |= (shortLengths & 1 << 2) == 0 ? 0 : bitsOfShort(run, 2);
      begun = (begun << 1 | 1) & bits & 0xFF;
      ago = ago << 1 | (begun & (bits >>> Byte.SIZE));
    }
    return Long.reverse(ago) >>> (Long.SIZE - runs) & ((1L << WINDOW) - 1);
  }

  private int bitsOfShort(long run, int length) {
    return table[index(run & ~(-1L >>> (Character.SIZE * length)))] & WHOLE_WORD;
  }

  private int index(long run) {
    return (int) (((run >>> Character.SIZE) * 0x9E3779B97F4A7C15L) >>> shift);
  }
}
