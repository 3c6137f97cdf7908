package io.canopy.format.upstream;

import com.google.common.base.Ascii;
import io.canopy.filter.formula.Constraint;
import io.canopy.filter.formula.Formula;
import io.canopy.filter.formula.Junction;
import io.canopy.filter.notation.Clause;
import io.canopy.filter.notation.Literals;
import io.canopy.filter.set.Line;
import io.canopy.filter.set.ValueSet;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Writes a selector that ActiveMQ, Artemis and Qpid all accept. Arithmetic and comparisons of two
 * attributes are dropped, because there an {@code int} wraps and a {@code float} is not its
 * decimal.
 */
public final class JmsWriter {
  private static final Clause ANYTHING = Clause.of("TRUE");

  /** The specification allows any Java identifier, but the engines read only these. */
  private static final Pattern NAME = Pattern.compile("[A-Za-z_$][A-Za-z0-9_$]*");

  private static final Set<String> RESERVED =
      Set.of(
          "NULL", "TRUE", "FALSE", "NOT", "AND", "OR", "BETWEEN", "LIKE", "IN", "IS", "ESCAPE",
          "XPATH", "XQUERY");

  private JmsWriter() {}

  public static String write(Formula formula) {
    return clause(formula).text();
  }

  private static Clause clause(Formula formula) {
    if (formula instanceof Constraint constraint) {
      String name = constraint.name().text();
      boolean writable =
          NAME.matcher(name).matches() && !RESERVED.contains(Ascii.toUpperCase(name));
      return writable ? constraint(name, constraint.values()) : ANYTHING;
    }
    if (!(formula instanceof Junction junction)) {
      return ANYTHING;
    }
    Set<Clause> parts = new LinkedHashSet<>();
    for (Formula part : junction.parts()) {
      parts.add(clause(part));
    }
    if (parts.remove(ANYTHING) && !junction.isAll()) {
      return ANYTHING;
    } else if (parts.isEmpty()) {
      return Clause.of(Literals.print(junction.isAll()));
    }
    return junction.isAll() ? Clause.all(List.copyOf(parts)) : Clause.any(List.copyOf(parts));
  }

  /** A message cannot tell a null property from a missing one, so either stands for both. */
  private static Clause constraint(String name, ValueSet values) {
    ValueSet present = values.withAbsenceOf(ValueSet.NOTHING);
    boolean absent = values.acceptsNull() || values.acceptsMissing();
    List<Clause> alternatives = new ArrayList<>();
    if (present.acceptsOtherTypes()) {
      List<Clause> refused = refused(name, present);
      if (refused.isEmpty()) {
        return absent ? ANYTHING : Clause.of(name + " IS NOT NULL");
      }
      alternatives.add(Clause.any(refused).negated());
    } else if (!present.isEmpty()) {
      alternatives.add(accepted(name, present));
    }
    if (absent) {
      alternatives.add(Clause.of(name + " IS NULL"));
    }
    return Clause.any(alternatives);
  }

  private static Clause accepted(String name, ValueSet values) {
    if (values.view() == Line.BOOLEAN) {
      return Clause.any(booleans(name, values, true));
    }
    return values.view() == Line.NUMBER
        ? JmsNumbers.accepted(name, values)
        : JmsTexts.accepted(name, values);
  }

  /** Returns conditions that are FALSE, and not UNKNOWN, for all that a set accepts. */
  private static List<Clause> refused(String name, ValueSet values) {
    if (values.view() == Line.PRESENCE) {
      return List.of();
    } else if (values.view() == Line.BOOLEAN) {
      return booleans(name, values, false);
    }
    return values.view() == Line.NUMBER
        ? JmsNumbers.refused(name, values)
        : JmsTexts.refused(name, values);
  }

  private static List<Clause> booleans(String name, ValueSet values, boolean held) {
    return List.of(true, false).stream()
        .filter(truth -> values.holds(truth) == held)
        .map(truth -> Clause.of(name + " = " + Literals.print(truth)))
        .toList();
  }
}
