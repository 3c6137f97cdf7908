package io.canopy.filter;

import io.canopy.filter.Syntax.Attribute;
import io.canopy.filter.Syntax.Calculation;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Evaluates a syntax tree on each flat tuple in turn, with none of the library's code. */
final class Oracle {
  /** In this order, AND is the least of its parts and OR the greatest. */
  private enum Truth {
    FALSE,
    UNKNOWN,
    TRUE;

    static Truth of(boolean truth) {
      return truth ? TRUE : FALSE;
    }
  }

  private final List<Map<String, Object>> tuples;

  Oracle(Map<String, Object> event) {
    tuples = FlatTuples.of(event);
  }

  boolean matches(Syntax selector) {
    return tuples.stream().anyMatch(tuple -> truth(selector, tuple) == Truth.TRUE);
  }

  private Truth truth(Syntax syntax, Map<String, Object> tuple) {
    if (syntax instanceof Syntax.Joined joined) {
      return join(joined.all(), joined.parts().stream().map(part -> truth(part, tuple)));
    } else if (syntax instanceof Syntax.Not not) {
      Truth inner = truth(not.inner(), tuple);
      return inner == Truth.UNKNOWN ? inner : Truth.of(inner == Truth.FALSE);
    } else if (syntax instanceof Syntax.Surely surely) {
      Truth inner =
          surely.inner() instanceof Syntax.Flag flag
              ? compare(new Attribute(flag.name()), "=", surely.truth(), tuple)
              : truth(surely.truth() ? surely.inner() : new Syntax.Not(surely.inner()), tuple);
      return Truth.of((inner == Truth.TRUE) != surely.negated());
    } else if (syntax instanceof Syntax.Distinct distinct) {
      return Truth.of(
          (compare(distinct.subject(), "=", distinct.literal(), tuple) == Truth.TRUE)
              == distinct.negated());
    } else if (syntax instanceof Syntax.Fits fits) {
      return ofText(
          tuple.get(fits.name()),
          text -> NaivePatterns.fits(text, fits.operator(), fits.pattern()) != fits.negated());
    } else if (syntax instanceof Syntax.Located at) {
      Object north = tuple.get(at.latitude());
      Object east = tuple.get(at.longitude());
      return north == null || east == null
          ? Truth.UNKNOWN
          : Truth.of(
              NaivePlaces.isInside(NaiveValues.real(north), NaiveValues.real(east), at.polygon()));
    } else if (syntax instanceof Syntax.Exists exists) {
      return Truth.of(matches(exists.inner()));
    } else if (syntax instanceof Syntax.Is is) {
      boolean absent =
          is.word().equals("NULL") ? tuple.get(is.name()) == null : !tuple.containsKey(is.name());
      return Truth.of(absent != is.negated());
    } else if (syntax instanceof Syntax.Flag flag) {
      return compare(new Attribute(flag.name()), "=", true, tuple);
    } else if (syntax instanceof Syntax.Compare c) {
      return compare(c.left(), c.relation(), c.right(), tuple);
    } else if (syntax instanceof Syntax.Between b) {
      return join(
          !b.negated(),
          Stream.of(
              compare(b.subject(), b.negated() ? "<" : ">=", b.low(), tuple),
              compare(b.subject(), b.negated() ? ">" : "<=", b.high(), tuple)));
    } else if (syntax instanceof Syntax.In in) {
      String relation = in.negated() ? "<>" : "=";
      return join(
          in.negated(), in.literals().stream().map(v -> compare(in.subject(), relation, v, tuple)));
    } else if (syntax instanceof Syntax.Like like) {
      return ofText(
          tuple.get(like.name()),
          text -> NaiveValues.fits(text, like.pattern(), like.ignoresCase()) != like.negated());
    }
    Syntax.Contained c = (Syntax.Contained) syntax;
    return ofText(
        tuple.get(c.name()), text -> NaiveValues.contained(text, c.operator(), c.network()));
  }

  private static Truth join(boolean all, Stream<Truth> parts) {
    return (all ? parts.min(Truth::compareTo) : parts.max(Truth::compareTo)).orElseThrow();
  }

  private static Truth ofText(Object value, Predicate<String> test) {
    return value == null
        ? Truth.UNKNOWN
        : Truth.of(value instanceof CharSequence && test.test(value.toString()));
  }

  private static Truth compare(
      Object left, String relation, Object right, Map<String, Object> tuple) {
    Object a = value(left, tuple);
    Object b = value(right, tuple);
    return a == null || b == null ? Truth.UNKNOWN : Truth.of(NaiveValues.relate(a, relation, b));
  }

  private static Object value(Object operand, Map<String, Object> tuple) {
    if (operand instanceof Syntax.Distance to) {
      Object north = tuple.get(to.latitude());
      Object east = tuple.get(to.longitude());
      return north == null || east == null
          ? null
          : NaivePlaces.metres(
              NaiveValues.real(north), NaiveValues.real(east), to.north(), to.east());
    } else if (operand instanceof Calculation calculation) {
      Object a = value(calculation.left(), tuple);
      Object b = value(calculation.right(), tuple);
      return a == null || b == null ? null : NaiveValues.calculate(a, calculation.operator(), b);
    }
    return operand instanceof Attribute attribute ? tuple.get(attribute.name()) : operand;
  }
}
