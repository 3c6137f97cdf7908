package io.canopy.filter.regex;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** An immutable set of code points. */
final class CodePoints {
  static final int END = Character.MAX_CODE_POINT + 1;
  static final CodePoints ALL = range(0, Character.MAX_CODE_POINT);

  /** Ascending. Each range starts at an even place, and ends before the next edge. */
  private final int[] edges;

  private CodePoints(int... edges) {
    this.edges = edges;
  }

  static CodePoints of(int point) {
    return range(point, point);
  }

  static CodePoints range(int first, int last) {
    return new CodePoints(first, last + 1);
  }

  /** Returns the ranges that a text lists, each as its first and last character. */
  static CodePoints ranges(String pairs) {
    return union(
        IntStream.range(0, pairs.length() / 2)
            .mapToObj(i -> range(pairs.charAt(2 * i), pairs.charAt(2 * i + 1)))
            .toList());
  }

  static CodePoints where(IntPredicate test) {
    return new CodePoints(
        IntStream.rangeClosed(0, END)
            .filter(
                point -> (point < END && test.test(point)) != (point > 0 && test.test(point - 1)))
            .toArray());
  }

  static CodePoints union(List<CodePoints> sets) {
    LongStream.Builder ranges = LongStream.builder();
    for (CodePoints set : sets) {
      for (int i = 0; i < set.edges.length; i += 2) {
        ranges.add((long) set.edges[i] << Integer.SIZE | set.edges[i + 1]);
      }
    }
    long[] sorted = ranges.build().sorted().toArray();
    int[] edges = new int[2 * sorted.length];
    int count = 0;
    for (long range : sorted) {
      int first = (int) (range >>> Integer.SIZE);
      if (count == 0 || first > edges[count - 1]) {
        edges[count] = first;
        count += 2;
      }
      edges[count - 1] = Math.max(edges[count - 1], (int) range);
    }
    return new CodePoints(Arrays.copyOf(edges, count));
  }

  CodePoints complement() {
    return new CodePoints(
        IntStream.concat(IntStream.concat(IntStream.of(0), edges()), IntStream.of(END))
            .filter(edge -> !(edge == 0 && contains(0)) && !(edge == END && contains(END - 1)))
            .toArray());
  }

  boolean contains(int point) {
    int found = Arrays.binarySearch(edges, point);
    return (found >= 0 ? found : -found) % 2 == 0;
  }

  IntStream edges() {
    return Arrays.stream(edges);
  }

  int rangeCount() {
    return edges.length / 2;
  }

  int first(int range) {
    return edges[2 * range];
  }

  /** Returns the code point after a range. */
  int end(int range) {
    return edges[2 * range + 1];
  }

  /**
   * Returns the members, or null if there are none, more than so many, or half a surrogate pair.
   */
  int @Nullable [] few(int most) {
    int[] members = new int[most];
    int count = 0;
    for (int range = 0; range < rangeCount(); range++) {
      for (int point = first(range); point < end(range); point++) {
        if (count == most || Character.getType(point) == Character.SURROGATE) {
          return null;
        }
        members[count++] = point;
      }
    }
    return count == 0 ? null : Arrays.copyOf(members, count);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CodePoints that && Arrays.equals(edges, that.edges);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(edges);
  }
}
