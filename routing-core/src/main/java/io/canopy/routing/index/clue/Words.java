package io.canopy.routing.index.clue;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import com.google.common.primitives.Chars;
import io.canopy.filter.set.Glob;
import io.canopy.filter.set.Interval;
import io.canopy.filter.set.ValueSet;
import io.canopy.filter.value.Texts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The words under which a set of texts is filed in a trie: prefixes, or suffixes written backwards.
 * Every text in the set has at least one of them.
 *
 * @param all the words, or none if some text in the set has no such word
 * @param decide whether having one of the words is enough for a text to be in the set
 */
public record Words(List<String> all, boolean decide) {
  /** A longer word is cut short, which bounds the walk from each place in a text. */
  private static final int LONGEST = 64;

  static final Words NONE = new Words(List.of(), false);

  public static Words of(ValueSet values) {
    if (!values.acceptsOnlyIntervals() || !values.view().readsAllText()) {
      return NONE;
    }
    List<String> words = new ArrayList<>(values.intervalCount());
    boolean decide = true;
    for (int i = 0; i < values.intervalCount(); i++) {
      Interval interval = values.interval(i);
      String exact = interval.prefix();
      String prefix = exact != null ? exact : interval.sharedPrefix();
      if (prefix.isEmpty()) {
        return NONE;
      }
      words.add(shortened(interval.line().isReversed() ? backwards(prefix) : prefix));
      decide &= exact != null && exact.length() <= LONGEST;
    }
    return new Words(words.size() > 1 ? ImmutableSet.copyOf(words).asList() : words, decide);
  }

  /** Returns words that every text that fits a pattern holds, the longest first. */
  static List<String> ofPattern(Glob glob) {
    Set<String> words = new LinkedHashSet<>();
    glob.literals()
        .forEach(literal -> Splitter.fixedLength(LONGEST).split(literal).forEach(words::add));
    List<String> sorted = new ArrayList<>(words);
    sorted.sort(Comparator.comparingInt(word -> -word.length()));
    return sorted;
  }

  /**
   * Returns a reversed suffix as a backward walk meets it, with the two halves of each surrogate
   * pair swapped.
   */
  private static String backwards(String reversed) {
    if (reversed.codePointCount(0, reversed.length()) == reversed.length()) {
      return reversed;
    }
    char[] units = Texts.reverse(reversed).toCharArray();
    Chars.reverse(units);
    return new String(units);
  }

  private static String shortened(String word) {
    return word.substring(0, Math.min(word.length(), LONGEST));
  }
}
