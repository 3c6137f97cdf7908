package io.canopy.format;

import static io.canopy.format.PostgreSqlTexts.column;
import static io.canopy.format.PostgreSqlTexts.ends;
import static io.canopy.format.PostgreSqlTexts.in;

import com.google.common.base.Suppliers;
import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.filter.Term;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Conditions on numbers. Canopy reads a decimal as the nearest double, so the column is cast to
 * one. It reads a {@code real} as the decimal that it prints as, which that cast does not give.
 */
final class PostgreSqlNumbers {
  /** From here on, several integers have one double. */
  private static final double CROWDED = 0x1p53;

  private PostgreSqlNumbers() {}

  /** Refuses no crowded number, since that would refuse its neighbours too. */
  static Term loosen(Term term) {
    if (term instanceof Term.OneOf list && list.type() == Term.Type.NUMBER && list.negated()) {
      List<Object> refused = list.values().stream().filter(value -> !isCrowded(value)).toList();
      return refused.isEmpty()
          ? list.wider()
          : new Term.OneOf(list.name(), list.type(), refused, true);
    } else if (term instanceof Term.Range range && range.type() == Term.Type.NUMBER) {
      UnaryOperator<Term.End> loose =
          end -> new Term.End(end.value(), end.closed() || isCrowded(end.value()));
      return new Term.Range(
          range.name(), range.type(), range.lower().map(loose), range.upper().map(loose));
    }
    return term;
  }

  private static boolean isCrowded(Object number) {
    return Math.abs(((Number) number).doubleValue()) >= CROWDED;
  }

  /** Returns alternatives. An integer that is no double equals only itself, and needs no cast. */
  static List<String> list(Term.OneOf list) {
    List<String> alternatives = new ArrayList<>();
    list.values().stream()
        .collect(
            Collectors.partitioningBy(
                value ->
                    value instanceof Long whole
                        && new BigDecimal(whole.doubleValue()).compareTo(BigDecimal.valueOf(whole))
                            != 0))
        .forEach(
            (plain, values) -> {
              if (!values.isEmpty()) {
                alternatives.add(
                    in(
                        column(list.name()) + (plain ? "" : "::float8"),
                        values,
                        list.negated(),
                        Object::toString));
              }
            });
    addReals(list, list.name(), list.values(), alternatives);
    return alternatives;
  }

  /** Returns alternatives. */
  static List<String> range(Term.Range range, Function<List<String>, String> allOf) {
    List<String> alternatives = new ArrayList<>();
    alternatives.add(allOf.apply(ends(column(range.name()) + "::float8", range, Object::toString)));
    List<Object> ends =
        Stream.concat(range.lower().stream(), range.upper().stream()).map(Term.End::value).toList();
    addReals(range, range.name(), ends, alternatives);
    return alternatives;
  }

  /**
   * Adds the {@code real} next to each number, if a term holds for its print and not for its value.
   * COALESCE gives the literal the type of such a column, and leaves it exact beside any other.
   */
  private static void addReals(
      Term term, String name, List<Object> numbers, List<String> alternatives) {
    Supplier<Filter> filter = Suppliers.memoize(term::toFilter);
    Predicate<Object> holds = value -> filter.get().matches(Notification.of(Map.of(name, value)));
    Set<BigDecimal> prints = new TreeSet<>();
    for (Object number : numbers) {
      float real = ((Number) number).floatValue();
      if (Float.isFinite(real)
          && !(Math.abs(real) < 0x1p24 && real == Math.rint(real))
          && !holds.test((double) real)) {
        Stream.of(shortest(real), new BigDecimal(Float.toString(real)))
            .filter(holds)
            .forEach(prints::add);
      }
    }
    prints.forEach(
        print -> alternatives.add("%s = COALESCE(%s, %1$s)".formatted(column(name), print)));
  }

  /** Returns a {@code real} as the server prints it. Java may give it a digit more. */
  private static BigDecimal shortest(float real) {
    return IntStream.iterate(1, digits -> digits + 1)
        .mapToObj(digits -> new BigDecimal(real).round(new MathContext(digits)))
        .filter(decimal -> Float.parseFloat(decimal.toString()) == real)
        .findFirst()
        .orElseThrow();
  }
}
