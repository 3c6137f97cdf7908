package io.canopy.format.upstream;

import com.google.common.base.Splitter;
import io.canopy.format.upstream.Matcher.Kind;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The patterns that Event Ruler refuses or misjudges, though it gets each of their parts right. It
 * builds one automaton for a field, so matchers disturb each other across branches too.
 */
final class RulerFaults {
  /** With one of these as a key anywhere inside it, Event Ruler takes {@code $or} for a field. */
  private static final Set<String> KEYWORDS =
      Set.copyOf(
          Splitter.on(' ')
              .splitToList(
                  "exactly prefix suffix equals-ignore-case wildcard anything-but exists numeric cidr"
                      + " = < <= > >= regex not-wildcard not-equals-ignore-case date-after"
                      + " date-on-or-after date-before date-on-or-before in-date-range"
                      + " ip-address-in-range ip-address-not-in-range"));

  private RulerFaults() {}

  /** Returns the rule that a pattern must keep and does not, or else null. */
  static @Nullable String metBy(List<Branch> alternatives, Collection<List<Matcher>> fields) {
    if (alternatives.stream()
        .flatMap(branch -> branch.fields().keySet().stream())
        .flatMap(Splitter.on('.')::splitToStream)
        .anyMatch(KEYWORDS::contains)) {
      return "the rule that no key in $or is named like an operator";
    }
    if (fields.stream().anyMatch(RulerFaults::hasNegationAmongOthers)) {
      return "the rule that anything-but stands alone in its field";
    }
    return fields.stream().anyMatch(RulerFaults::hasLiteralBeforeRange)
        ? "the rule that a field's ranges come before its plain values"
        : null;
  }

  private static boolean hasNegationAmongOthers(List<Matcher> matchers) {
    return matchers.stream().anyMatch(matcher -> matcher.kind() == Kind.NEGATION)
        && matchers.stream().filter(matcher -> !matcher.equals(Matcher.NULL)).distinct().count()
            > 1;
  }

  private static boolean hasLiteralBeforeRange(List<Matcher> matchers) {
    return matchers.stream()
        .dropWhile(matcher -> matcher.kind() != Kind.LITERAL)
        .anyMatch(matcher -> matcher.kind() == Kind.RANGE);
  }
}
