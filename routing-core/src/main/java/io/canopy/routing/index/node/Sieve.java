package io.canopy.routing.index.node;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.List;

/**
 * A quick test of whether any word of a trie can start at a place in a text. It has a bit set for
 * the hash of each word's first few characters. Most places start no word, and one look here says
 * so, where the trie would take several steps.
 *
 * <p>Versions of a partition share the bits, which are set but never cleared. So a match may see a
 * bit of a later version, which only costs it a needless walk of the trie.
 */
final class Sieve {
  private static final int LONGEST_START = Long.SIZE / Character.SIZE;

  /** With so many bits for each word, few places that start none pass the test. */
  private static final int BITS_FOR_A_WORD = 32;

  private final long[] bits;
  private final int shift;

  /** The length of the shortest word, but at most what fits a long. */
  private final int length;

  /** How many more bits may be set. Only the writer looks. */
  private int room;

  private Sieve(int words, int length) {
    this.bits =
        new long[HashCommon.nextPowerOfTwo(Math.max(2, words / (Long.SIZE / BITS_FOR_A_WORD)))];
    this.shift = Long.numberOfLeadingZeros((long) bits.length * Long.SIZE) + 1;
    this.length = length;
    this.room = bits.length * Long.SIZE / (BITS_FOR_A_WORD / 2);
  }

  static Sieve of(Trie trie) {
    List<String> words = trie.words();
    Sieve sieve =
        new Sieve(
            words.size(), words.stream().mapToInt(String::length).reduce(LONGEST_START, Math::min));
    words.forEach(sieve::set);
    return sieve;
  }

  /**
   * Returns a sieve for a trie that has just gained a word. If too many bits are set, or the word
   * is too short, it is made anew, which also clears the bits of removed words.
   */
  Sieve with(String word, Trie trie) {
    if (word.length() < length || room <= 0) {
      return of(trie);
    }
    set(word);
    return this;
  }

  private void set(String word) {
    long start = 0;
    for (int i = 0; i < length; i++) {
      start = roll(start, word.charAt(i));
    }
    room -= mayStartWord(start) ? 0 : 1;
    bits[index(start) >>> 6] |= 1L << index(start);
  }

  /** Returns how many characters make a start. */
  int length() {
    return length;
  }

  /** Returns a start, packed in a long, without its first character and with the next one. */
  long roll(long start, char next) {
    return (start << Character.SIZE | next) & (-1L >>> (Long.SIZE - Character.SIZE * length));
  }

  boolean mayStartWord(long start) {
    int index = index(start);
    return (bits[index >>> 6] & (1L << index)) != 0;
  }

  private int index(long start) {
    return (int) ((start * 0x9E3779B97F4A7C15L) >>> shift);
  }
}
