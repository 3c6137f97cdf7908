package io.canopy.filter.regex;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Unicode's simple case folding, by which one code point stands for one other. */
final class LetterCases {
  /** No script past the first two planes has cases. */
  private static final int END_OF_CASES = 0x20000;

  /** For each code point that has other cases: all of them, and itself. */
  private static final NavigableMap<Integer, CodePoints> SPELLINGS = spellings();

  private LetterCases() {}

  private static NavigableMap<Integer, CodePoints> spellings() {
    Map<Integer, CodePoints> byFolded = new HashMap<>();
    int[] unfolded = IntStream.range(0, END_OF_CASES).filter(c -> folded(c) != c).toArray();
    for (int point : unfolded) {
      CodePoints known = byFolded.getOrDefault(folded(point), CodePoints.of(folded(point)));
      byFolded.put(folded(point), CodePoints.union(List.of(known, CodePoints.of(point))));
    }
    NavigableMap<Integer, CodePoints> spellings = new TreeMap<>(byFolded);
    for (int point : unfolded) {
      spellings.put(point, requireNonNull(byFolded.get(folded(point))));
    }
    return spellings;
  }

  /** The two Turkish letters fold to nothing else, although their other case is i or I. */
  private static int folded(int point) {
    return point == 'İ' || point == 'ı'
        ? point
        : Character.toLowerCase(Character.toUpperCase(point));
  }

  /** Returns a set with each of its letters in every case. */
  static CodePoints inAnyCase(CodePoints set) {
    if (set.rangeCount() == 1 && set.end(0) == set.first(0) + 1) {
      return SPELLINGS.getOrDefault(set.first(0), set);
    }
    List<CodePoints> all = new ArrayList<>(List.of(set));
    for (int range = 0; range < set.rangeCount(); range++) {
      for (CodePoints cases : SPELLINGS.subMap(set.first(range), set.end(range)).values()) {
        if (cases.first(0) < set.first(range)
            || cases.end(cases.rangeCount() - 1) > set.end(range)) {
          all.add(cases);
        }
      }
    }
    return CodePoints.union(all);
  }
}
