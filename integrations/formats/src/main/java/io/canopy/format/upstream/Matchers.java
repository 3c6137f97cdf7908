package io.canopy.format.upstream;

import io.canopy.filter.set.Line;
import io.canopy.filter.set.ValueSet;
import java.util.ArrayList;
import java.util.List;

/** Turns a set of values into the list of a pattern's field. */
final class Matchers {

  private Matchers() {}

  /** Returns matchers that between them accept all of a set but for a missing value. */
  static List<Matcher> around(ValueSet values, PatternStyle style) {
    Service service = style.service();
    List<Matcher> matchers =
        new ArrayList<>(present(values.withAbsenceOf(ValueSet.NOTHING), style));
    if (service == Service.SNS
        && (matchers.contains(Matcher.EXISTS) || matchers.contains(Matcher.ANY_TEXT))) {
      // There, null and the empty string do not exist.
      return List.of(Matcher.EXISTS, Matcher.NULL, Matcher.of(""));
    } else if (matchers.contains(Matcher.EXISTS)) {
      return List.of(Matcher.EXISTS);
    }
    boolean negation = matchers.size() == 1 && matchers.get(0).kind() == Matcher.Kind.NEGATION;
    if (values.acceptsNull() && (service == Service.SNS || !negation)) {
      matchers.add(Matcher.NULL);
    }
    return matchers;
  }

  private static List<Matcher> present(ValueSet values, PatternStyle style) {
    Service service = style.service();
    if (values.view() == Line.PRESENCE) {
      return values.acceptsOtherTypes() ? List.of(Matcher.EXISTS) : List.of();
    } else if (values.view().readsText()) {
      return texts(values, style);
    }
    boolean numeric = values.view() == Line.NUMBER;
    List<Matcher> matchers =
        new ArrayList<>(numeric ? NumberMatchers.around(values, service) : booleans(values));
    if (values.acceptsOtherTypes()) {
      Matcher negation = numeric ? NumberMatchers.negation(values, service) : null;
      if (negation != null) {
        return List.of(negation);
      }
      matchers.add(Matcher.ANY_TEXT);
      matchers.addAll(numeric ? booleans(ValueSet.ANY_VALUE) : NumberMatchers.ANY_NUMBER);
    }
    return matchers;
  }

  private static List<Matcher> booleans(ValueSet values) {
    return List.of(true, false).stream().filter(values::accepts).map(Matcher::of).toList();
  }

  private static List<Matcher> texts(ValueSet values, PatternStyle style) {
    Service service = style.service();
    List<Matcher> matchers;
    if (values.acceptsOtherTypes()) {
      matchers = List.of(Matcher.EXISTS);
    } else if (values.view() == Line.NETWORK) {
      return NetworkMatchers.around(Subnets.of(values), style);
    } else if (values.view() == Line.TIME) {
      return List.of(Matcher.ANY_TEXT);
    } else {
      matchers = TextMatchers.around(values, service);
    }
    boolean saysNothing = matchers.contains(Matcher.EXISTS) || matchers.contains(Matcher.ANY_TEXT);
    Matcher negation =
        saysNothing && values.view().readsAllText() ? TextMatchers.negation(values, service) : null;
    return negation != null ? List.of(negation) : matchers;
  }
}
