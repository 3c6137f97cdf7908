package io.canopy.filter.notation;

import io.canopy.filter.value.Texts;
import java.util.Collection;
import java.util.Optional;

/** Finds the word that a mistyped one was meant to be. */
public final class Spelling {
  private static final int LONGEST_COMPARED = 100;

  private Spelling() {}

  /** Returns the known word that is fewest slips away, letter case apart, if any is close. */
  public static Optional<String> nearest(String word, Collection<String> known) {
    String typed = Texts.fold(word);
    int fewest = Math.min(typed.length() / 3, 3) + 1;
    String nearest = null;
    for (String candidate : known) {
      boolean comparable =
          candidate.length() <= LONGEST_COMPARED
              && Math.abs(candidate.length() - word.length()) < fewest;
      int slips = comparable ? slips(typed, Texts.fold(candidate)) : fewest;
      if (slips < fewest) {
        fewest = slips;
        nearest = candidate;
      }
    }
    return Optional.ofNullable(nearest);
  }

  /** Counts letters added, dropped, changed or swapped with their neighbour. */
  private static int slips(String a, String b) {
    int[][] cost = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int changed = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(changed, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[a.length()][b.length()];
  }
}
