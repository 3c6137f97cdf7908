package io.canopy.filter;

import io.canopy.filter.example.Evidence;
import io.canopy.filter.formula.Formula;
import io.canopy.filter.formula.Junction;
import java.util.ArrayList;
import java.util.List;

/**
 * Why a filter matches an event or does not: which conditions held. They are those of the canonical
 * form, so {@code x > 1 AND x < 5} is one condition, and an {@code OR} may be multiplied out.
 * Immutable; each call evaluates the filter again.
 */
public final class Explanation {
  /**
   * One condition, tried by itself.
   *
   * @param evidence what the event has for the attributes that it reads, in words
   */
  public record Check(Filter condition, boolean held, String evidence) {}

  private final List<Conjunction> alternatives;
  private final Notification event;

  private Explanation(Filter filter, Notification event) {
    this.alternatives = filter.conjunctions();
    this.event = event;
  }

  /** Explains what a filter makes of an event. */
  public static Explanation of(Filter filter, Notification event) {
    return new Explanation(filter, event);
  }

  /** Tells whether the filter matches the event. */
  public boolean matches() {
    return alternatives.stream().anyMatch(alternative -> alternative.matches(event));
  }

  /**
   * Returns the checks of each of the filter's {@linkplain Filter#conjunctions conjunctions}. All
   * of one may hold though it does not match, if they hold for different elements of a list.
   */
  public List<List<Check>> checks() {
    return alternatives.stream().map(this::checks).toList();
  }

  private List<Check> checks(Conjunction alternative) {
    return alternative.formula().stated().stream().map(this::check).toList();
  }

  private Check check(Formula part) {
    Filter condition = new Conjunction(Junction.asConjunction(Junction.allOf(List.of(part))));
    return new Check(condition, condition.matches(event), Evidence.of(part, event.fields()));
  }

  /** Returns the answer, and then a line for each alternative and condition. */
  @Override
  public String toString() {
    List<String> lines = new ArrayList<>(List.of(matches() ? "matches" : "does not match"));
    if (alternatives.isEmpty()) {
      lines.add("  no event can match this filter");
    }
    for (int i = 0; i < alternatives.size(); i++) {
      boolean matched = alternatives.get(i).matches(event);
      if (alternatives.size() > 1) {
        lines.add("alternative " + (i + 1) + (matched ? " holds" : " fails"));
      }
      List<Check> checks = checks(alternatives.get(i));
      for (Check check : checks) {
        String outcome = check.held() ? "held  " : "failed";
        lines.add("  %s  %s  (%s)".formatted(outcome, check.condition(), check.evidence()));
      }
      if (checks.isEmpty()) {
        lines.add("  every event matches this filter");
      } else if (!matched && checks.stream().allMatch(Check::held)) {
        lines.add("  each holds for some element of a list, but no one element meets them all");
      }
    }
    return String.join("\n", lines);
  }
}
