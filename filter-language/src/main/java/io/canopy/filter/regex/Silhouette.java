package io.canopy.filter.regex;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * LIKE patterns that between them fit every text in which a regular expression is found.
 *
 * @param likes each as code points, {@link #ANY} and {@link #ONE}
 * @param exact whether they fit no other text
 */
public record Silhouette(List<int[]> likes, boolean exact) {
  /** Any text. */
  public static final int ANY = -1;

  /** Any one code point. */
  public static final int ONE = -2;

  /** Any text where none would do too, so that at an open end it asks for nothing. */
  private static final int OPTIONAL = -3;

  private static final int START = -4;
  private static final int END = -5;

  /** An anchor that LIKE cannot say. */
  private static final int PLACE = -6;

  /** Alternatives are multiplied out into so many patterns, or fewer if that is not exact. */
  private static final int MOST_IF_EXACT = 32;

  private static final int MOST_IF_INEXACT = 4;

  public static Silhouette of(RegexNode pattern) {
    Silhouette fine = new Drawing(pattern, MOST_IF_EXACT).silhouette();
    return fine.exact || fine.likes.size() <= MOST_IF_INEXACT
        ? fine
        : new Drawing(pattern, MOST_IF_INEXACT).silhouette();
  }

  /** One attempt, which spends at most a few tokens for each step of the pattern. */
  private static final class Drawing {
    private final RegexNode pattern;
    private final int most;
    private long tokensLeft;
    private boolean exact = true;

    Drawing(RegexNode pattern, int most) {
      this.pattern = pattern;
      this.most = most;
      this.tokensLeft = 1024 + 16 * pattern.steps;
    }

    Silhouette silhouette() {
      List<int[]> likes = new ArrayList<>();
      rowsOf(pattern).forEach(row -> likes.add(finished(row)));
      return new Silhouette(likes, exact);
    }

    private static List<List<Integer>> only(Integer... tokens) {
      return List.of(new ArrayList<>(Arrays.asList(tokens)));
    }

    /** Returns rows of tokens, which the caller may change. */
    private List<List<Integer>> rowsOf(RegexNode node) {
      List<List<Integer>> rows = new ArrayList<>();
      if (node instanceof RegexNode.One one) {
        int[] members = one.set.few(MOST_IF_INEXACT);
        for (int token : members == null ? new int[] {ONE} : members) {
          rows.addAll(only(token));
        }
      } else if (node instanceof RegexNode.At at) {
        return only(
            at.anchor == Anchor.TEXT_START ? START : at.anchor == Anchor.TEXT_END ? END : PLACE);
      } else if (node instanceof RegexNode.Either either) {
        for (RegexNode option : either.options) {
          rows.addAll(rowsOf(option));
        }
      } else if (node instanceof RegexNode.InTurn turn) {
        rows = only();
        for (RegexNode part : turn.parts) {
          rows = followed(rows, rowsOf(part), part instanceof RegexNode.One ? ONE : ANY);
        }
      } else {
        return rowsOfRepeat((RegexNode.Repeat) node);
      }
      return rows;
    }

    private List<List<Integer>> rowsOfRepeat(RegexNode.Repeat repeat) {
      List<List<Integer>> body = rowsOf(repeat.body);
      if (repeat.least == 0 && repeat.most == 1) {
        return Lists.newArrayList(Iterables.concat(only(), body));
      }
      List<List<Integer>> rows = only();
      for (int turn = 0; turn < repeat.least; turn++) {
        rows = followed(rows, body, ANY);
      }
      return repeat.least == repeat.most ? rows : followed(rows, only(OPTIONAL), ANY);
    }

    /**
     * Returns each row followed by each of some others or, if those are too many, by a wildcard.
     */
    private List<List<Integer>> followed(
        List<List<Integer>> rows, List<List<Integer>> ends, int wildcard) {
      if (ends.size() > 1 && rows.size() > 1 && (long) rows.size() * ends.size() > most) {
        return followed(rows, only(wildcard), wildcard);
      }
      List<List<Integer>> longer = new ArrayList<>();
      for (List<Integer> row : rows) {
        for (List<Integer> end : ends) {
          List<Integer> both = ends.size() == 1 ? row : new ArrayList<>(row);
          both.addAll(end);
          longer.add(both);
          tokensLeft -= 1 + (ends.size() == 1 ? end : both).size();
          if (tokensLeft < 0) {
            return only(ANY);
          }
        }
      }
      return longer;
    }

    private int[] finished(List<Integer> row) {
      int from = 0;
      int to = row.size();
      while (from < to && row.get(from) == OPTIONAL) {
        from++;
      }
      while (from < to && row.get(to - 1) == OPTIONAL) {
        to--;
      }
      boolean starts = from < to && row.get(from) == START;
      boolean ends = from < to && row.get(to - 1) == END;
      IntStream.Builder like = IntStream.builder();
      (starts ? IntStream.empty() : IntStream.of(ANY)).forEach(like);
      for (int token : row.subList(from + (starts ? 1 : 0), to - (ends ? 1 : 0))) {
        exact &= token >= 0;
        if (token >= OPTIONAL) {
          like.add(token == OPTIONAL ? ANY : token);
        }
      }
      return (ends ? like : like.add(ANY)).build().toArray();
    }
  }
}
