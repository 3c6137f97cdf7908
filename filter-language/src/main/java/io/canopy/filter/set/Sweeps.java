package io.canopy.filter.set;

import java.util.Arrays;

/**
 * Walks along the cuts of two sets on one line. It leaps over the cuts of the larger that lie
 * between two of the smaller, so a value is added to a long list with a few comparisons.
 */
final class Sweeps {
  private Sweeps() {}

  /** Returns the cuts of what is in both sets, or else of what is in either. */
  static Cut[] combined(Line line, ValueSet larger, ValueSet smaller, boolean both) {
    Cut[] many = larger.cuts();
    Cut[] few = smaller.cuts();
    Cut[] result = new Cut[many.length + few.length];
    int count = 0;
    int passed = 0;
    for (int i = 0; i <= few.length; i++) {
      int found = i < few.length ? find(line, many, passed, few[i]) : ~many.length;
      int before = found >= 0 ? found : ~found;
      boolean largerDecides = smaller.isInsideAfter(i) == both;
      if (largerDecides) {
        System.arraycopy(many, passed, result, count, before - passed);
        count += before - passed;
      }
      passed = found >= 0 ? found + 1 : before;
      // The result changes at this cut if it does so on the side where the larger set decides.
      if (i < few.length && larger.isInsideAfter(largerDecides ? before : passed) == both) {
        result[count++] = found >= 0 ? many[found] : few[i];
      }
    }
    return Arrays.copyOf(result, count);
  }

  /** Tells whether each interval of the inner set lies in one of the outer. */
  static boolean encloses(ValueSet outer, ValueSet inner) {
    if (inner.startsInside() && !outer.startsInside()) {
      return false;
    }
    Line line = outer.view().line();
    Cut[] outerCuts = outer.cuts();
    int passed = 0;
    for (int upper = inner.startsInside() ? 0 : 1; upper <= inner.cutCount(); upper += 2) {
      if (upper > 0) {
        int found = find(line, outerCuts, passed, inner.cut(upper - 1));
        passed = found >= 0 ? found + 1 : ~found;
      }
      Cut end = upper == inner.cutCount() ? Cut.LAST : inner.cut(upper);
      if (!outer.isInsideAfter(passed)
          || (passed < outerCuts.length && Cut.compare(line, end, outerCuts[passed]) > 0)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Searches the cuts from an index on, in steps that double, and answers as {@link
   * Arrays#binarySearch} does.
   */
  private static int find(Line line, Cut[] cuts, int from, Cut sought) {
    int low = from;
    int high = cuts.length;
    for (int step = 0; low < high; ) {
      int at = Math.min(low + step, (low + high) >>> 1);
      int order = Cut.compare(line, cuts[at], sought);
      if (order == 0) {
        return at;
      } else if (order < 0) {
        low = at + 1;
        step = Math.min(2 * step + 1, cuts.length);
      } else {
        high = at;
      }
    }
    return ~low;
  }
}
