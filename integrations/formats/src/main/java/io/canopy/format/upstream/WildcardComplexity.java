package io.canopy.format.upstream;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Ints;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Event Ruler's measure of the wildcards of one field: the most of their beginnings that any one
 * value can match at once. It reads a value as UTF-8, with its quotes.
 */
final class WildcardComplexity {
  private static final int STAR = 256;
  private static final int END = 257;
  private static final int ANY_OTHER_BYTE = 258;

  /** Past so many situations the search stops, and takes the wildcards for too complex. */
  private static final int MOST_SITUATIONS = 100_000;

  /** The wildcards one after the other. A beginning is the index of its last token. */
  private final int[] tokens;

  private WildcardComplexity(int[] tokens) {
    this.tokens = tokens;
  }

  static boolean exceeds(Set<String> wildcards, int limit) {
    if (wildcards.isEmpty() || wildcards.size() > limit) {
      return !wildcards.isEmpty();
    }
    List<Integer> tokens = new ArrayList<>();
    BitSet start = new BitSet();
    for (String wildcard : wildcards) {
      start.set(tokens.size());
      byte[] bytes = ('"' + wildcard + '"').getBytes(UTF_8);
      boolean escaped = false;
      for (byte next : bytes) {
        if (escaped || next != '\\') {
          tokens.add(!escaped && next == '*' ? STAR : Byte.toUnsignedInt(next));
        }
        escaped = !escaped && next == '\\';
      }
      tokens.add(END);
    }
    return new WildcardComplexity(Ints.toArray(tokens)).reachesMore(start, limit);
  }

  private boolean reachesMore(BitSet start, int limit) {
    Set<BitSet> seen = new HashSet<>();
    Deque<BitSet> pending = new ArrayDeque<>(List.of(withEmptyStars(start)));
    for (BitSet matched; (matched = pending.poll()) != null; ) {
      if (matched.cardinality() > limit || seen.size() > MOST_SITUATIONS) {
        return true;
      }
      for (int next : awaitedBy(matched)) {
        BitSet after = after(matched, next);
        if (seen.add(after)) {
          pending.add(after);
        }
      }
    }
    return false;
  }

  private int[] awaitedBy(BitSet matched) {
    IntStream awaited = matched.stream().map(at -> tokens[at + 1]).filter(token -> token < STAR);
    return IntStream.concat(awaited, IntStream.of(ANY_OTHER_BYTE)).distinct().toArray();
  }

  private BitSet after(BitSet matched, int next) {
    BitSet after = new BitSet();
    for (int at = matched.nextSetBit(0); at >= 0; at = matched.nextSetBit(at + 1)) {
      if (tokens[at] == STAR) {
        after.set(at);
      }
      if (tokens[at + 1] == next) {
        after.set(at + 1);
      }
    }
    return withEmptyStars(after);
  }

  private BitSet withEmptyStars(BitSet matched) {
    for (int at = matched.nextSetBit(0); at >= 0; at = matched.nextSetBit(at + 1)) {
      if (tokens[at + 1] == STAR) {
        matched.set(at + 1);
      }
    }
    return matched;
  }
}
