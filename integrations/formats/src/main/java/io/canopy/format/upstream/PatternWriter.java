package io.canopy.format.upstream;

import static java.util.Comparator.comparing;

import com.google.common.base.Splitter;
import io.canopy.filter.Filter;
import io.canopy.filter.formula.Constraint;
import io.canopy.filter.formula.Formula;
import io.canopy.filter.formula.Junction;
import io.canopy.filter.internal.Parts;
import io.canopy.filter.notation.Literals;
import io.canopy.filter.value.Texts;
import io.canopy.format.json.JsonOutput;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Writes a filter as a JSON pattern that a service accepts. */
public final class PatternWriter {
  /** Event Ruler refuses an empty pattern, which SNS takes for no policy. */
  private static final String MATCH_ALL =
      JsonOutput.of(Map.of("source", List.of(Map.of("exists", true), Map.of("exists", false))));

  /** No pattern matches nothing, so FALSE asks for this key. */
  public static final String NO_EVENTS_KEY = "matches-nothing";

  private static final String MATCH_NEXT_TO_NOTHING =
      JsonOutput.of(Map.of(NO_EVENTS_KEY, List.of(true)));

  /** Well within the nesting that JSON parsers take. */
  private static final int MOST_STEPS_IN_A_NAME = 100;

  private final PatternStyle style;
  private final Service service;
  private final Set<String> widenings = new LinkedHashSet<>();

  private PatternWriter(PatternStyle style) {
    this.style = style;
    this.service = style.service();
  }

  /** Writes a filter and, if so asked, cuts it down to the limits of the service. */
  public static Draft write(Filter filter, PatternStyle style, boolean limited) {
    Service service = style.service();
    if (filter.conjunctions().isEmpty()) {
      return new Draft(
          MATCH_NEXT_TO_NOTHING,
          List.of("FALSE is widened to " + MATCH_NEXT_TO_NOTHING),
          false,
          false);
    }
    PatternWriter writer = new PatternWriter(style);
    List<Branch> branches =
        filter.conjunctions().stream()
            .map(conjunction -> writer.branch(Parts.of(conjunction)))
            .toList();
    Layout layout = Layout.of(branches);
    String broken = limited ? layout.brokenLimit(service) : null;
    if (broken != null) {
      if (!layout.alternatives().isEmpty()) {
        writer.widenings.add("the alternatives are widened to one, for " + broken);
      }
      layout = Layout.of(writer.cutDown(Branch.around(branches)));
    }
    String json = layout.json();
    return new Draft(
        json.equals("{}") && service != Service.SNS ? MATCH_ALL : json,
        List.copyOf(writer.widenings),
        broken != null,
        layout.byField().values().stream().anyMatch(Wildcards::areAmong));
  }

  /**
   * A condition that a missing value meets is dropped: {@code "exists": false} fails there if any
   * element of a list has the value, and in SNS also for an empty message.
   */
  private Branch branch(Junction conjunction) {
    SortedMap<String, Set<Matcher>> fields = new TreeMap<>();
    for (Formula part : conjunction.parts()) {
      if (part instanceof Constraint constraint
          && !constraint.values().acceptsMissing()
          && isWritable(constraint.name().text())) {
        String name = style.prefix() + constraint.name().text();
        fields.merge(
            name,
            new LinkedHashSet<>(Matchers.around(constraint.values(), style)),
            (first, second) -> narrower(name, first, second));
      } else if (part instanceof Junction) {
        widenings.add("alternatives that are too many to multiply out are dropped");
      }
    }
    return new Branch(fields);
  }

  public static boolean isWritable(String name) {
    List<String> steps = Splitter.on('.').splitToList(name);
    return steps.size() <= MOST_STEPS_IN_A_NAME
        && !steps.contains("")
        && !steps.contains("$or")
        && Texts.isWellFormed(name);
  }

  private Set<Matcher> narrower(String name, Set<Matcher> first, Set<Matcher> second) {
    widenings.add("of the conditions on " + Literals.name(name) + ", all but one are dropped");
    return breadth(second).compareTo(breadth(first)) < 0 ? second : first;
  }

  private static Matcher.Kind breadth(Set<Matcher> matchers) {
    return Collections.max(matchers, comparing(Matcher::kind)).kind();
  }

  /** Keeps as many fields as fit, first those that say most for least. */
  private Branch cutDown(Branch whole) {
    if (Layout.of(whole).brokenLimit(service) == null) {
      return whole;
    }
    List<String> names = new ArrayList<>(whole.fields().keySet());
    names.sort(
        comparing((String name) -> breadth(whole.matchers(name)))
            .thenComparingDouble(whole::combinations));
    Branch kept = Branch.ANYTHING;
    for (String name : names) {
      Branch more = kept.with(name, whole.matchers(name));
      String broken = Layout.of(more).brokenLimit(service);
      if (broken == null) {
        kept = more;
      } else {
        widenings.add("the condition on " + Literals.name(name) + " is dropped, for " + broken);
      }
    }
    return kept;
  }
}
