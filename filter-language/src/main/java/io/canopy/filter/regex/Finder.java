package io.canopy.filter.regex;

import org.jspecify.annotations.Nullable;

/**
 * Finds a pattern in texts, in time linear in the text. Any number of threads may share one.
 *
 * <p>Most patterns in an index are never tried, so nothing is compiled until one is. An {@link
 * Automaton} then learns its states from the texts, within an {@link Allowance} of memory.
 *
 * <p>A repeat such as {@code .{0,200}} gives an automaton a state for each count, or for each set
 * of counts, and it would never finish learning. So a text is first tried with such bounds dropped.
 * That decides unless it finds a match that is long enough to have passed one.
 */
public final class Finder {
  private final String pattern;

  // A race only makes an automaton twice. What is not final in one is volatile, or behind a final.
  private volatile @Nullable Automaton loose;
  private volatile @Nullable Automaton exact;

  /** Makes the finder of a pattern that parses. */
  public Finder(String pattern) {
    this.pattern = pattern;
  }

  public boolean isFoundIn(String text) {
    Automaton first = loose;
    if (first == null) {
      first = compile(true);
      loose = first;
    }
    int end = first.endOfMatch(text);
    if (end <= first.program.exactUpTo()) {
      return end != Automaton.NOT_FOUND;
    }
    Automaton second = exact;
    if (second == null) {
      second = compile(false);
      exact = second;
    }
    return second.endOfMatch(text) != Automaton.NOT_FOUND;
  }

  private Automaton compile(boolean loosely) {
    return new Automaton(new Program(RegexParser.parse(pattern), loosely), Allowance.of(this));
  }

  void forget() {
    loose = null;
    exact = null;
  }
}
