package io.canopy.filter.regex;

import com.google.common.base.Ascii;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Numbers the <i>letters</i> of a pattern: the groups of code points that it cannot tell apart. */
final class Alphabet {
  /** The first code point of each stretch that no set divides, and the letter of each stretch. */
  private final int[] starts;

  private final int[] letters;
  private final int[] ofAscii = new int[Ascii.MAX + 1];
  private final int size;

  Alphabet(Set<CodePoints> sets) {
    starts =
        IntStream.concat(
                IntStream.of(0, CodePoints.END), sets.stream().flatMapToInt(CodePoints::edges))
            .sorted()
            .distinct()
            .toArray();
    letters = new int[starts.length - 1];
    int[] made = {1};
    for (CodePoints set : sets) {
      // A set divides letters as its complement does, and a negated one spans most stretches.
      CodePoints side = set.contains(Character.MAX_CODE_POINT) ? set.complement() : set;
      Map<Integer, Integer> inside = new HashMap<>();
      for (int range = 0; range < side.rangeCount(); range++) {
        for (int at = stretchOf(side.first(range)); starts[at] < side.end(range); at++) {
          letters[at] = inside.computeIfAbsent(letters[at], unused -> made[0]++);
        }
      }
    }
    Map<Integer, Integer> dense = new HashMap<>();
    for (int at = 0; at < letters.length; at++) {
      dense.putIfAbsent(letters[at], dense.size());
      letters[at] = dense.getOrDefault(letters[at], 0);
    }
    size = dense.size();
    Arrays.setAll(ofAscii, point -> letters[stretchOf(point)]);
  }

  private int stretchOf(int point) {
    int found = Arrays.binarySearch(starts, point);
    return found >= 0 ? found : -found - 2;
  }

  int letterOf(int point) {
    return point < ofAscii.length ? ofAscii[point] : letters[stretchOf(point)];
  }

  int size() {
    return size;
  }

  long bytes() {
    return (long) Integer.BYTES * (2L * starts.length + ofAscii.length);
  }
}
