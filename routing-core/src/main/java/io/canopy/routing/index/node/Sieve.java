package io.canopy.routing.index.node;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.List;

/**
 * A quick test of whether any word of a trie can start at a place in a text. It has a bit set for
 * the hash of each word's first four characters. Most places start no word, and one look here says
 * so, where the trie would take several steps. Shorter words go by all that they have, and each
 * such length costs another look.
 *
 * <p>Versions of a partition share the bits, which are set but never cleared. So a match may see a
 * bit of a later version, which only costs it a needless walk of the trie.
 */
final class Sieve {
  /** How many characters make a start, which is packed in a long with the first one highest. */
  static final int START = Long.SIZE / Character.SIZE;

  /** With so many bits for each word, few places that start none pass the test. */
  private static final int BITS_FOR_A_WORD = 32;

  private final long[] bits;
  private final int shift;

  /** Has bit n set if a word has n characters, and is shorter than a start. */
  private final int shortLengths;

  /** How many more bits may be set. Only the writer looks. */
  private int room;

  private Sieve(int words, int shortLengths) {
    this.bits =
        new long[HashCommon.nextPowerOfTwo(Math.max(2, words / (Long.SIZE / BITS_FOR_A_WORD)))];
    this.shift = Long.numberOfLeadingZeros((long) bits.length * Long.SIZE) + 1;
    this.shortLengths = shortLengths;
    this.room = bits.length * Long.SIZE / (BITS_FOR_A_WORD / 2);
  }

  static Sieve of(Trie trie) {
    List<String> words = trie.words();
    Sieve sieve =
        new Sieve(
            words.size(), words.stream().mapToInt(Sieve::bitIfShort).reduce(0, (a, b) -> a | b));
    words.forEach(sieve::set);
    return sieve;
  }

  private static int bitIfShort(String word) {
    return word.length() < START ? 1 << word.length() : 0;
  }

  /**
   * Returns a sieve for a trie that has just gained a word. If too many bits are set, or the word
   * is the first of a short length, it is made anew, which also clears the bits of removed words.
   */
  Sieve with(String word, Trie trie) {
    if ((bitIfShort(word) & ~shortLengths) != 0 || room <= 0) {
      return of(trie);
    }
    set(word);
    return this;
  }

  private void set(String word) {
    long start = 0;
    for (int i = 0; i < Math.min(word.length(), START); i++) {
      start = roll(start, word.charAt(i));
    }
    room -= has(start) ? 0 : 1;
    bits[index(start) >>> 6] |= 1L << index(start);
  }

  /** Returns a start without its first character, and with the next one. */
  static long roll(long start, char next) {
    return start << Character.SIZE | next;
  }

  boolean mayStartWord(long start) {
    boolean may = has(start);
    for (int left = shortLengths; left != 0; left &= left - 1) {
      may |= has(start >>> (Character.SIZE * (START - Integer.numberOfTrailingZeros(left))));
    }
    return may;
  }

  private boolean has(long start) {
    int index = index(start);
    return (bits[index >>> 6] & (1L << index)) != 0;
  }

  private int index(long start) {
    return (int) ((start * 0x9E3779B97F4A7C15L) >>> shift);
  }
}
