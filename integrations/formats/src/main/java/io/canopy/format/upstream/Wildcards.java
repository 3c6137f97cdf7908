package io.canopy.format.upstream;

import com.google.common.base.CharMatcher;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** The limits that the services set on the wildcards of one pattern. */
final class Wildcards {
  /** EventBridge does not state its limit. It is known to take 9 and to refuse 11. */
  private static final int MOST_COMPLEXITY = 9;

  private static final int MOST_POINTS_IN_SNS = 100;
  private static final int MOST_STARS_IN_SNS = 3;
  private static final int POINTS_FOR_EACH_OF_SEVERAL_STARS = 3;

  private Wildcards() {}

  static boolean areAmong(List<Matcher> matchers) {
    return matchers.stream().anyMatch(matcher -> matcher.wildcard() != null);
  }

  /** Tells whether a service takes a pattern whose fields have these matchers. */
  static boolean fit(Collection<List<Matcher>> fields, Service service) {
    long points = 0;
    for (List<Matcher> matchers : fields) {
      List<String> texts =
          matchers.stream().map(Matcher::wildcard).filter(Objects::nonNull).toList();
      if (service == Service.SNS) {
        points += texts.size() * texts.stream().mapToLong(Wildcards::pointsOf).sum();
      } else if (WildcardComplexity.exceeds(Set.copyOf(texts), MOST_COMPLEXITY)) {
        return false;
      }
    }
    return points <= MOST_POINTS_IN_SNS;
  }

  /** Tells whether a service takes a pattern that has this matcher alone. */
  static boolean fit(Matcher matcher, Service service) {
    return fit(List.of(List.of(matcher)), service);
  }

  private static long pointsOf(String wildcard) {
    long stars = CharMatcher.is('*').countIn(wildcard);
    if (stars > MOST_STARS_IN_SNS) {
      return MOST_POINTS_IN_SNS + 1;
    }
    return stars == 1 ? 1 : stars * POINTS_FOR_EACH_OF_SEVERAL_STARS;
  }
}
