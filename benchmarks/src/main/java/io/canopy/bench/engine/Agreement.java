package io.canopy.bench.engine;

import com.google.common.collect.Sets;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * How two engines with the same filters answered the same events.
 *
 * @param events how many were answered alike
 * @param matches the names in those answers, which shows whether agreeing was trivial
 * @param difference the first answer that differed, if any did
 */
public record Agreement(int events, long matches, Optional<String> difference) {
  /** Compared even when the time is up, so that a slow engine is checked too. */
  private static final int FEWEST_EVENTS = 5;

  /** Compares answers until the events end or, after the first few, until the time is up. */
  public static Agreement between(
      Engine engine, Engine reference, List<String> events, Duration time) {
    long deadline = System.nanoTime() + time.toNanos();
    int agreed = 0;
    long matches = 0;
    for (String event : events) {
      if (agreed >= FEWEST_EVENTS && System.nanoTime() - deadline > 0) {
        break;
      }
      List<String> answer = engine.match(event);
      Set<String> expected = new HashSet<>(reference.match(event));
      Set<String> disputed = Sets.symmetricDifference(new HashSet<>(answer), expected);
      if (!disputed.isEmpty() || answer.size() != expected.size()) {
        String what = disputed.isEmpty() ? "a name given twice" : disputed.iterator().next();
        return new Agreement(
            agreed,
            matches,
            Optional.of("answers event " + (agreed + 1) + " differently: " + what));
      }
      agreed++;
      matches += answer.size();
    }
    return new Agreement(agreed, matches, Optional.empty());
  }
}
