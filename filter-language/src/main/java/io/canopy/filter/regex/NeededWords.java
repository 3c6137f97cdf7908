package io.canopy.filter.regex;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import io.canopy.filter.value.Texts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Works out what a text must hold if a pattern is found in it: one word of each of some lists. The
 * words are {@linkplain Texts#fold folded}, so one pass over a text serves all patterns.
 *
 * @param all every text that a part of the pattern matches, if those are few
 * @param lists what else the part needs
 */
public record NeededWords(@Nullable Set<String> all, List<Set<String>> lists) {
  private static final int MOST_SPELLINGS = 16;
  private static final int LARGEST_CLASS = 6;
  private static final int MOST_LISTS = 6;
  private static final int LONGEST = 32;

  /**
   * A word of this length is rare enough, and is not made longer at the price of more spellings.
   */
  private static final int RARE_LENGTH = 8;

  /** A list that so many texts meet is not worth a look, if there is a better one. */
  private static final double USELESS = 0.9;

  /** A repeat with up to so many turns is written out. */
  private static final int MOST_TURNS = 3;

  private static final Set<String> EMPTY = Set.of("");
  private static final NeededWords UNKNOWN = new NeededWords(null, List.of());

  private static final Comparator<Set<String>> RAREST_FIRST =
      Comparator.comparingDouble(NeededWords::chanceOfAny);

  /** Returns the lists, the most telling first. */
  public static List<List<String>> of(RegexNode pattern) {
    List<Set<String>> lists = in(pattern).ranked();
    return IntStream.range(0, lists.size())
        .filter(i -> i == 0 || chanceOfAny(lists.get(i)) < USELESS)
        .mapToObj(i -> List.copyOf(lists.get(i)))
        .toList();
  }

  /** Guesses the share of texts that hold a word, by its length alone. */
  public static double chanceOf(String word) {
    return 5 * Math.pow(0.2, word.length());
  }

  private static double chanceOfAny(Set<String> words) {
    return words.stream().mapToDouble(NeededWords::chanceOf).sum();
  }

  private List<Set<String>> ranked() {
    return (all == null ? lists : List.of(all))
        .stream()
            .filter(words -> !words.contains(""))
            .map(NeededWords::withoutLonger)
            .distinct()
            .sorted(RAREST_FIRST)
            .limit(MOST_LISTS)
            .toList();
  }

  /** A text that holds {@code robot} also holds {@code bot}. */
  private static Set<String> withoutLonger(Set<String> words) {
    return words.size() == 1 || words.size() > MOST_SPELLINGS
        ? words
        : ImmutableSet.copyOf(
            Sets.filter(
                words,
                word -> words.stream().noneMatch(in -> !in.equals(word) && word.contains(in))));
  }

  private static int shortest(Set<String> words) {
    return words.stream().mapToInt(String::length).min().orElseThrow();
  }

  private static NeededWords exactly(Set<String> all) {
    return new NeededWords(all, List.of());
  }

  private static NeededWords in(RegexNode node) {
    if (node instanceof RegexNode.One one) {
      return inClass(one.set);
    } else if (node instanceof RegexNode.InTurn turn) {
      return inTurn(Lists.transform(turn.parts, NeededWords::in));
    } else if (node instanceof RegexNode.Either either) {
      return inEither(List.copyOf(Lists.transform(either.options, NeededWords::in)));
    } else if (node instanceof RegexNode.Repeat repeat) {
      return inRepeat(repeat);
    }
    return exactly(EMPTY);
  }

  private static NeededWords inClass(CodePoints set) {
    int[] members = set.few(LARGEST_CLASS);
    if (members == null) {
      return UNKNOWN;
    }
    Set<String> all = new LinkedHashSet<>();
    for (int point : members) {
      all.add(Texts.fold(Character.toString(point)));
    }
    return exactly(all);
  }

  private static NeededWords inRepeat(RegexNode.Repeat repeat) {
    NeededWords body = in(repeat.body);
    if (repeat.most <= MOST_TURNS && repeat.least < repeat.most) {
      return inEither(
          IntStream.rangeClosed(repeat.least, repeat.most)
              .mapToObj(turns -> inTurn(Collections.nCopies(turns, body)))
              .toList());
    } else if (repeat.least == 0) {
      return UNKNOWN;
    }
    NeededWords least = inTurn(Collections.nCopies(repeat.least, body));
    return repeat.least == repeat.most ? least : new NeededWords(null, least.ranked());
  }

  private static NeededWords inTurn(List<NeededWords> parts) {
    List<Set<String>> lists = new ArrayList<>();
    Set<String> run = EMPTY;
    for (NeededWords part : parts) {
      if (part.all != null && canJoin(run, part.all)) {
        run = joined(run, part.all);
      } else {
        lists.add(run);
        lists.addAll(part.lists);
        run = part.all == null ? EMPTY : part.all;
      }
    }
    lists.add(run);
    return lists.size() == 1
        ? exactly(run)
        : new NeededWords(null, new NeededWords(null, lists).ranked());
  }

  private static boolean canJoin(Set<String> run, Set<String> next) {
    return run.size() * next.size() <= MOST_SPELLINGS
        && (next.size() == 1 || shortest(run) < RARE_LENGTH)
        && (run.size() == 1 || shortest(next) < RARE_LENGTH)
        && longest(run) + longest(next) <= LONGEST;
  }

  private static int longest(Set<String> words) {
    int longest = 0;
    for (String word : words) {
      longest = Math.max(longest, word.length());
    }
    return longest;
  }

  private static Set<String> joined(Set<String> run, Set<String> next) {
    Set<String> joined = new LinkedHashSet<>();
    run.forEach(first -> next.forEach(second -> joined.add(first + second)));
    return joined;
  }

  private static NeededWords inEither(List<NeededWords> options) {
    Set<String> words = new LinkedHashSet<>();
    boolean exact = options.stream().allMatch(option -> option.all != null);
    for (NeededWords option : options) {
      words.addAll(exact ? requireNonNull(option.all) : Iterables.getFirst(option.ranked(), EMPTY));
    }
    return exact && words.size() <= MOST_SPELLINGS
        ? exactly(words)
        : new NeededWords(null, List.of(words));
  }
}
