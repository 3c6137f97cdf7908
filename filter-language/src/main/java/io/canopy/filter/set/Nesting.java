package io.canopy.filter.set;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/**
 * Follows the cuts of a set on a {@linkplain Line#isTrie trie line}, where a filter can name only
 * whole texts and prefixes. Each of those has two cuts at one text, so in a set that can be printed
 * the cuts pair up like brackets. The gap between two suffixes is an interval too, but no selector
 * says it alone.
 */
final class Nesting {
  private final Deque<Object> open = new ArrayDeque<>();

  /** Tells whether a selector can say the set of these cuts. */
  static boolean canBeSaid(Line line, Cut[] cuts) {
    if (!line.isTrie()) {
      return true;
    }
    Nesting nesting = new Nesting();
    Arrays.stream(cuts).forEach(nesting::pass);
    return nesting.isClosed();
  }

  /** Moves past the next cut. The empty text has its other cut at an end of the line. */
  void pass(Cut cut) {
    if (cut.value().equals(open.peek())) {
      open.pop();
    } else if (!cut.value().equals("")) {
      open.push(cut.value());
    }
  }

  boolean isClosed() {
    return open.isEmpty();
  }
}
