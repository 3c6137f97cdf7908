package io.canopy.filter;

import com.google.common.collect.Lists;
import io.canopy.filter.event.JavaValues;
import io.canopy.filter.event.Name;
import io.canopy.filter.formula.Arithmetic;
import io.canopy.filter.formula.Constraint;
import io.canopy.filter.formula.Exists;
import io.canopy.filter.formula.Expression;
import io.canopy.filter.formula.Formula;
import io.canopy.filter.formula.Junction;
import io.canopy.filter.formula.Proposition;
import io.canopy.filter.formula.Relation;
import io.canopy.filter.place.Area;
import io.canopy.filter.set.Cut;
import io.canopy.filter.set.Glob;
import io.canopy.filter.set.Interval;
import io.canopy.filter.set.Line;
import io.canopy.filter.set.Regexp;
import io.canopy.filter.set.TopicKind;
import io.canopy.filter.set.TopicPattern;
import io.canopy.filter.set.ValueSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Makes the formula of a {@link Term}. */
final class TermFormulas {
  private TermFormulas() {}

  static Formula of(Term term) {
    if (term instanceof Term.All || term instanceof Term.Any) {
      List<Formula> parts = new ArrayList<>();
      for (Term part : term instanceof Term.All all ? all.terms() : ((Term.Any) term).terms()) {
        parts.add(of(part));
      }
      return term instanceof Term.All ? Junction.allOf(parts) : Junction.anyOf(parts);
    } else if (term instanceof Term.Exists exists) {
      return Exists.of(of(exists.term()), exists.negated());
    } else if (term instanceof Term.Comparison it) {
      Relation relation = withSymbol(Relation.values(), Relation::symbol, it.relation());
      return Proposition.compare(of(it.left()), relation, of(it.right())).when(!it.negated());
    } else if (term instanceof Term.Inside it) {
      return new Proposition.Located(
              Name.of(it.latitude()), Name.of(it.longitude()), Area.parse(it.polygon()))
          .when(!it.negated());
    }
    return ofOneAttribute(term);
  }

  private static Formula ofOneAttribute(Term term) {
    if (term instanceof Term.Missing it) {
      return on(it.name(), ValueSet.ONLY_MISSING, false);
    } else if (term instanceof Term.Null it) {
      return on(
          it.name(),
          ValueSet.NULL_OR_MISSING.intersection(ValueSet.ONLY_MISSING.complement()),
          false);
    } else if (term instanceof Term.HasValue it) {
      return on(it.name(), ValueSet.ANY_VALUE, false);
    } else if (term instanceof Term.OtherType it) {
      ValueSet own = ValueSet.of(new Interval(lineOf(it.type()), Cut.FIRST, Cut.LAST));
      return on(it.name(), own.complement().withAbsenceOf(own), false);
    } else if (term instanceof Term.OneOf it) {
      List<Object> places = Lists.transform(it.values(), value -> placeOf(value, it.type()));
      return on(it.name(), ValueSet.ofValues(lineOf(it.type()), places), it.negated());
    } else if (term instanceof Term.Range it) {
      return on(it.name(), ValueSet.of(intervalOf(it)), false);
    } else if (term instanceof Term.Within it) {
      return on(
          it.name(),
          ValueSet.of(Interval.under(Line.NETWORK, placeOf(it.network(), Term.Type.NETWORK))),
          it.negated());
    } else if (term instanceof Term.Like it) {
      return on(it.name(), globOf(it).fitting(), it.negated());
    } else if (term instanceof Term.Regexp it) {
      return on(it.name(), Regexp.parse(it.pattern()).fitting(), it.negated());
    } else if (term instanceof Term.Topic it) {
      return on(
          it.name(), TopicPattern.parse(TopicKind.TOPIC, it.pattern()).fitting(), it.negated());
    } else if (term instanceof Term.Subject it) {
      return on(
          it.name(), TopicPattern.parse(TopicKind.SUBJECT, it.pattern()).fitting(), it.negated());
    }
    throw new IllegalArgumentException(term + " is none of Canopy's terms");
  }

  private static Formula on(String name, ValueSet values, boolean negated) {
    return Constraint.of(Name.of(name), negated ? values.restOfType() : values);
  }

  static Glob globOf(Term.Like like) {
    return Glob.parse(like.pattern(), "\\", like.ignoresCase());
  }

  static Interval intervalOf(Term.Range range) {
    Line line = lineOf(range.type());
    return new Interval(
        line,
        range.lower().map(end -> cutOf(end.value(), range.type(), end.closed())).orElse(Cut.FIRST),
        range.upper().map(end -> cutOf(end.value(), range.type(), !end.closed())).orElse(Cut.LAST));
  }

  private static Cut cutOf(Object value, Term.Type type, boolean below) {
    Object place = placeOf(value, type);
    return below ? Cut.below(lineOf(type), place) : Cut.above(lineOf(type), place);
  }

  private static Line lineOf(Term.Type type) {
    return Line.valueOf(type.name());
  }

  private static Object placeOf(Object value, Term.Type type) {
    Object plain = JavaValues.scalar(value);
    Object place = plain == null ? null : lineOf(type).read(plain);
    if (place == null || (place instanceof Double real && real.isInfinite())) {
      throw new IllegalArgumentException(value + " is no value of the type " + type);
    }
    return place;
  }

  private static Expression of(Term.Operand operand) {
    if (operand instanceof Term.Attribute attribute) {
      return new Expression.Attribute(Name.of(attribute.name()));
    } else if (operand instanceof Term.Literal literal) {
      return new Expression.Literal(
          literal.value() instanceof Number number
              ? placeOf(number, Term.Type.NUMBER)
              : literal.value());
    } else if (operand instanceof Term.Distance it) {
      return Expression.distance(
          List.of(
              of(it.latitude()),
              of(it.longitude()),
              of(it.otherLatitude()),
              of(it.otherLongitude())));
    }
    Term.Arithmetic chain = (Term.Arithmetic) operand;
    List<Expression> operands = new ArrayList<>();
    for (Term.Operand each : chain.operands()) {
      operands.add(of(each));
    }
    return Expression.chain(
        operands,
        Lists.transform(
            chain.operators(),
            symbol -> withSymbol(Arithmetic.values(), Arithmetic::symbol, symbol)));
  }

  private static <T> T withSymbol(T[] known, Function<T, String> symbolOf, String symbol) {
    return Arrays.stream(known)
        .filter(each -> symbolOf.apply(each).equals(symbol))
        .findAny()
        .orElseThrow(() -> new IllegalArgumentException(symbol + " is no operator"));
  }
}
