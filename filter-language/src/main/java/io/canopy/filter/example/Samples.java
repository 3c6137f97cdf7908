package io.canopy.filter.example;

import io.canopy.filter.set.Interval;
import io.canopy.filter.set.Line;
import io.canopy.filter.set.TextPattern;
import io.canopy.filter.set.ValueSet;
import io.canopy.filter.value.Network;
import io.canopy.filter.value.NetworkText;
import io.canopy.filter.value.Null;
import io.canopy.filter.value.Numbers;
import io.canopy.filter.value.Texts;
import io.canopy.filter.value.Untyped;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Values on and around the edges of some sets, the plainest first. None is sure to be in them. */
final class Samples {
  /** Stands for no value at all. */
  static final Object MISSING = new Object();

  private static final int MOST_INTERVALS = 8;
  private static final int MOST_TEXTS = 2000;
  private static final List<Object> ANY = List.of(1L, 0L, 2L, -1L, 10L, 0.5, "a", "b", true, false);

  private Samples() {}

  /** Returns values for one attribute, given its sets and the literals of its arithmetic. */
  static List<Object> near(List<ValueSet> sets, Collection<Object> literals) {
    Set<Object> values = new LinkedHashSet<>();
    for (ValueSet set : sets) {
      samples(set).filter(set::accepts).forEach(values::add);
    }
    values.addAll(joinedTexts(sets));
    sets.forEach(set -> samples(set).forEach(values::add));
    literals.forEach(literal -> around(Line.of(literal), literal).forEach(values::add));
    solutions(literals).forEach(values::add);
    values.add(MISSING);
    values.addAll(ANY);
    values.add(Null.VALUE);
    // Only untyped text is a number, or a boolean, and text at once.
    List<Object> typed = new ArrayList<>(values);
    typed.removeAll(List.of(MISSING, Null.VALUE));
    if (sets.size() > 1) {
      typed.stream()
          .map(v -> Untyped.of(v.toString()))
          .filter(Objects::nonNull)
          .forEach(values::add);
    }
    return List.copyOf(values);
  }

  private static Stream<Object> samples(ValueSet set) {
    if (set.view() instanceof TextPattern pattern) {
      return pattern.examples().stream().map(Object.class::cast);
    }
    return set.view() == Line.PRESENCE
        ? Stream.empty()
        : set.intervals().stream().limit(MOST_INTERVALS).flatMap(Samples::samples);
  }

  private static Stream<Object> samples(Interval interval) {
    Line line = interval.line();
    List<Object> ends =
        Stream.of(interval.lower(), interval.upper())
            .filter(cut -> !cut.isEnd())
            .map(cut -> cut.value())
            .toList();
    Stream<Object> edges = ends.stream().flatMap(end -> around(line, end));
    if (ends.size() == 2 && ends.get(0) instanceof Number a && ends.get(1) instanceof Number b) {
      return Stream.concat(edges, numbers(a.doubleValue() / 2 + b.doubleValue() / 2));
    } else if (ends.size() == 2
        && ends.get(0) instanceof Instant a
        && ends.get(1) instanceof Instant b) {
      return Stream.concat(
          edges, Stream.of(a.plus(Duration.between(a, b).dividedBy(2)).toString()));
    }
    return ends.isEmpty() ? around(line, plainest(line)) : edges;
  }

  private static Object plainest(Line line) {
    return switch (line) {
      case NUMBER -> 1L;
      case TIME -> Instant.EPOCH;
      case NETWORK -> Network.ALL_V4;
      case BOOLEAN, PRESENCE -> true;
      default -> "a";
    };
  }

  private static Stream<Object> around(Line line, Object place) {
    if (place instanceof Long whole) {
      return Stream.concat(
          Stream.of(whole, whole + 1, whole - 1), numbers(whole + 0.5, whole * 2.0));
    } else if (place instanceof Double real) {
      return numbers(real, Math.floor(real) + 1, Math.ceil(real) - 1, real * 2, real / 2);
    } else if (place instanceof Instant time) {
      return Stream.of(0, 1, -1).map(seconds -> time.plusSeconds(seconds).toString());
    } else if (place instanceof Network network) {
      Network address = network.shortened(network.v6() ? 128 : 32);
      Network wider = network.shortened(Math.max(0, network.length() - 1));
      return Stream.of(address, network, network.next(), wider, wider.next(), Network.ALL_V4)
          .filter(Objects::nonNull)
          .map(NetworkText::print);
    } else if (place instanceof String text) {
      return Stream.of(text, text + "a", text + "0", text + " ", "a", "z", "0", "")
          .map(each -> line.isReversed() ? Texts.reverse(each) : each)
          .map(each -> line.isFolded() ? Texts.unfold(each) : each)
          .flatMap(each -> Stream.of(each, each.toUpperCase(Locale.ROOT)));
    }
    return Stream.of(true, false);
  }

  private static Stream<Object> numbers(Double... values) {
    return Stream.of(values).filter(Double::isFinite).map(value -> Numbers.of(value.doubleValue()));
  }

  /** Returns what solves one step of arithmetic, as 3 solves {@code x * 2 = 6}. */
  private static Stream<Object> solutions(Collection<Object> literals) {
    List<Double> known =
        literals.stream()
            .filter(Number.class::isInstance)
            .map(n -> ((Number) n).doubleValue())
            .toList();
    return known.stream()
        .flatMap(a -> known.stream().flatMap(b -> numbers(a - b, a + b, a / b, a * b)));
  }

  /**
   * Returns texts that join a part for each view, since one text may need a prefix and a suffix.
   */
  private static List<String> joinedTexts(List<ValueSet> sets) {
    List<ValueSet> views = new ArrayList<>(sets);
    views.removeIf(set -> !set.view().readsAllText());
    views.sort(Comparator.comparingInt(Samples::placeInText));
    List<String> texts = views.size() > 1 ? List.of("") : List.of();
    for (ValueSet set : views) {
      List<String> parts = new ArrayList<>(List.of(""));
      samples(set).filter(set::accepts).distinct().limit(3).forEach(p -> parts.add(p.toString()));
      texts =
          texts.stream()
              .flatMap(text -> parts.stream().map(text::concat))
              .limit(MOST_TEXTS)
              .toList();
    }
    return texts;
  }

  private static int placeInText(ValueSet set) {
    return set.view() instanceof Line line ? (line.isReversed() ? 2 : 0) : 1;
  }
}
