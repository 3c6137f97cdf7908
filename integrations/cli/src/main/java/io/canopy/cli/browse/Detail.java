package io.canopy.cli.browse;

import com.google.common.base.CharMatcher;
import java.util.Objects;

/**
 * How much of the tables goes into a page. The tables themselves always hold every filter.
 *
 * @param whole whether the page has every filter
 * @param steps the most steps in which the filters are added
 * @param nodes the most nodes of a structure, at each step
 * @param held the most filters that a neighbour holds, at each step
 * @param listed the most entries in any other list, but for a merger's parts in a whole page
 * @param characters the most characters of a filter or a name
 */
record Detail(boolean whole, int steps, int nodes, int held, int listed, int characters) {
  /** More conjunctions than this would seldom fit the size limit of a page. */
  private static final int MOST_IN_A_WHOLE_PAGE = 12_000;

  /** Up to this many conjunctions, each filter is added in a step of its own. */
  private static final int MOST_IN_SINGLE_STEPS = 1_000;

  /** Each step copies every node, so the product of the two counts is what takes time. */
  private static final int STEPS_TIMES_NODES = 250_000;

  private static final int FEWEST_STEPS = 10;

  /** The part of a page's size that is left to the text of the filters, when it has to be cut. */
  private static final int CHARACTERS_OF_ALL_FILTERS = 1_000_000;

  /** Marks a text that is cut. */
  static final String CUT = "… (cut short)";

  private static final CharMatcher IN_A_NUMBER = CharMatcher.anyOf("0123456789.eE+-");

  private static final int LISTED_IN_A_WHOLE_PAGE = 200;

  // An excerpt repeats these at every step, so it has about as many as one can take in at a look.
  private static final int NODES_IN_AN_EXCERPT = 200;
  private static final int HELD_IN_AN_EXCERPT = 40;
  private static final int LISTED_IN_AN_EXCERPT = 10;
  private static final int CHARACTERS_IN_AN_EXCERPT = 500;

  static Detail of(PageScenario scenario) {
    int size =
        scenario.filters().stream()
            .mapToInt(named -> Math.max(1, named.filter().conjunctions().size()))
            .sum();
    int share = Math.max(size, 1);
    int cheap =
        size <= MOST_IN_SINGLE_STEPS ? share : Math.max(FEWEST_STEPS, STEPS_TIMES_NODES / size);
    int steps = Objects.requireNonNullElse(scenario.steps(), cheap);
    return size <= MOST_IN_A_WHOLE_PAGE
        ? new Detail(true, steps, size, size, LISTED_IN_A_WHOLE_PAGE, Integer.MAX_VALUE)
        : excerpt(steps);
  }

  static Detail excerpt(int steps) {
    return new Detail(
        false,
        steps,
        NODES_IN_AN_EXCERPT,
        HELD_IN_AN_EXCERPT,
        LISTED_IN_AN_EXCERPT,
        CHARACTERS_IN_AN_EXCERPT);
  }

  /**
   * Returns the detail to try when this one makes a page that is so many times too large. Steps go
   * first, then lists and texts, and filters last.
   */
  Detail less(double excess) {
    if (steps > 1) {
      int fewer = (int) Math.max(1, Math.min(steps / 2.0, 0.8 * steps / excess));
      return new Detail(whole, fewer, nodes, held, listed, characters);
    } else if (!whole) {
      return new Detail(false, 1, half(nodes), half(held), half(listed), half(characters));
    }
    return listed > LISTED_IN_AN_EXCERPT
        ? new Detail(
            true,
            1,
            nodes,
            held,
            LISTED_IN_AN_EXCERPT,
            CHARACTERS_OF_ALL_FILTERS / Math.max(1, nodes))
        : excerpt(FEWEST_STEPS);
  }

  /** Returns the most parts of a merger that are listed. */
  int parts() {
    return whole ? Integer.MAX_VALUE : listed;
  }

  private static int half(int count) {
    return Math.max(1, count / 2);
  }

  /**
   * Cuts a text that is too long, and marks the cut. A part of a number would mislead, so it goes.
   */
  String cut(String text) {
    if (text.codePointCount(0, text.length()) <= characters) {
      return text;
    }
    String kept = text.substring(0, text.offsetByCodePoints(0, characters));
    return (IN_A_NUMBER.matches(text.charAt(kept.length()))
            ? IN_A_NUMBER.trimTrailingFrom(kept)
            : kept)
        + CUT;
  }
}
