package io.canopy.filter.set;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.canopy.filter.Filter;
import io.canopy.filter.event.Name;
import io.canopy.filter.formula.Constraint;
import io.canopy.filter.formula.Formula;
import io.canopy.filter.formula.Junction;
import io.canopy.filter.internal.Internals;
import io.canopy.filter.selector.Printer;
import io.canopy.filter.value.NetworkText;
import io.canopy.filter.value.Null;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks every set of a tiny world, and every pair, against plain sets held as bits. */
class ValueSetTest {
  /** Disjoint sets that make up all that an attribute may be, and one value from each. */
  record Tiny(Line line, List<ValueSet> atoms, List<Object> witnesses) {
    /** Each piece is the part of its interval that no earlier piece has. */
    static Tiny of(List<Interval> pieces, Object... values) {
      Line line = pieces.get(0).line();
      List<ValueSet> outer = new ArrayList<>(pieces.stream().map(ValueSet::of).toList());
      outer.add(ValueSet.of(new Interval(line, Cut.FIRST, Cut.LAST)));
      outer.addAll(List.of(ValueSet.ANY_VALUE, ValueSet.ONLY_MISSING, ValueSet.NULL_OR_MISSING));
      List<ValueSet> atoms = new ArrayList<>();
      ValueSet taken = ValueSet.NOTHING;
      for (ValueSet set : outer) {
        atoms.add(set.intersection(taken.complement()));
        taken = taken.union(set);
      }
      List<Object> witnesses = new ArrayList<>(List.of(values));
      witnesses.addAll(Arrays.asList(Double.NaN, null, Null.VALUE));
      return new Tiny(line, atoms, witnesses);
    }

    /** Returns each set at the index whose bits name its atoms. */
    List<ValueSet> sets() {
      List<ValueSet> sets = new ArrayList<>(List.of(ValueSet.NOTHING));
      atoms.forEach(atom -> sets.addAll(sets.stream().map(atom::union).toList()));
      return sets;
    }

    @Override
    public String toString() {
      return line.toString();
    }
  }

  static Stream<Tiny> worlds() {
    return Stream.of(
        Tiny.of(List.of(Interval.of(Line.BOOLEAN, true)), true, false),
        Tiny.of(
            List.of(
                one(Line.NUMBER, 1L),
                one(Line.NUMBER, 2.5),
                upTo(Line.NUMBER, 1L),
                upTo(Line.NUMBER, 2.5)),
            1L,
            2.5,
            0L,
            2L,
            3L),
        Tiny.of(
            List.of(one(Line.TIME, Instant.EPOCH), upTo(Line.TIME, Instant.EPOCH)),
            "1970-01-01",
            "1969-12-31",
            "1970-01-02"),
        Tiny.of(
            List.of(
                one(Line.TEXT, ""),
                one(Line.TEXT, "a"),
                under(Line.TEXT, "ab"),
                under(Line.TEXT, "a"),
                under(Line.TEXT, "b")),
            "",
            "a",
            "abc",
            "ac",
            "b",
            "c"),
        Tiny.of(
            List.of(
                under(Line.REVERSED, "abc"),
                under(Line.REVERSED, "ab"),
                under(Line.REVERSED, "a"),
                under(Line.REVERSED, "b")),
            "cba",
            "ba",
            "ca",
            "ab",
            ""),
        Tiny.of(
            List.of(
                one(Line.FOLDED, ""),
                one(Line.FOLDED, "a"),
                under(Line.FOLDED, "ab"),
                under(Line.FOLDED, "a")),
            "",
            "A",
            "aBc",
            "Ac",
            "b"),
        Tiny.of(
            List.of(
                one(Line.NETWORK, NetworkText.parse("10.0.0.0")),
                one(Line.NETWORK, NetworkText.parse("10.0.0.1")),
                one(Line.NETWORK, NetworkText.parse("10.0.0.0/31")),
                one(Line.NETWORK, NetworkText.parse("10.0.0.0/30")),
                under(Line.NETWORK, NetworkText.parse("10.0.0.0/30"))),
            "10.0.0.0",
            "10.0.0.1",
            "10.0.0.0/31",
            "10.0.0.0/30",
            "10.0.0.2",
            "::1"));
  }

  private static Interval one(Line line, Object value) {
    return Interval.of(line, value);
  }

  private static Interval under(Line line, Object prefix) {
    return Interval.under(line, prefix);
  }

  private static Interval upTo(Line line, Object value) {
    return new Interval(line, Cut.FIRST, Cut.above(line, value));
  }

  @ParameterizedTest
  @MethodSource("worlds")
  void eachSetAcceptsJustItsMembers(Tiny world) {
    List<ValueSet> sets = world.sets();
    for (int bits = 0; bits < sets.size(); bits++) {
      ValueSet set = sets.get(bits);
      int accepted =
          IntStream.range(0, world.witnesses.size())
              .map(i -> set.accepts(world.witnesses.get(i)) ? 1 << i : 0)
              .sum();
      assertEquals(bits, accepted);
      assertEquals(sets.get(sets.size() - 1 - bits), set.complement());
      assertEquals(bits == 0, set.isEmpty());
      assertEquals(bits == sets.size() - 1, set.isEverything());
    }
  }

  @ParameterizedTest
  @MethodSource("worlds")
  void eachPairCombinesAndComparesAsPlainSetsDo(Tiny world) {
    List<ValueSet> sets = world.sets();
    for (int i = 0; i < sets.size(); i++) {
      for (int j = 0; j < sets.size(); j++) {
        ValueSet a = sets.get(i);
        ValueSet b = sets.get(j);
        assertEquals(sets.get(i & j), a.intersection(b));
        assertEquals(sets.get(i | j), a.union(b));
        assertEquals((i & j) == j, a.covers(b));
        assertEquals((i & j) == 0, a.isDisjointFrom(b));
        assertEquals(i == j, a.equals(b));
        assertEquals(i == j, a.compareTo(b) == 0);
        assertEquals(Integer.signum(a.compareTo(b)), -Integer.signum(b.compareTo(a)));
      }
    }
  }

  @Test
  void noTextLiesBetweenATextAndItselfWithAZeroAfterIt() {
    assertThat(Cut.below(Line.TEXT, "a\0")).isEqualTo(Cut.above(Line.TEXT, "a"));
  }

  @Test
  void onlyAFewShortValuesAreSmallEnoughToBeKeptForSharing() {
    List<Long> many = LongStream.range(0, 100).boxed().toList();
    assertThat(ValueSet.ofValues(Line.TEXT, List.of("a", "b")).isSmall()).isTrue();
    assertThat(ValueSet.ofValues(Line.TEXT, List.of("a", "b".repeat(1000))).isSmall()).isFalse();
    assertThat(ValueSet.ofValues(Line.NUMBER, many).isSmall()).isFalse();
    assertThat(Glob.parse("a_".repeat(1000), null, false).fitting().isSmall()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "a", "ab", "a😀", "😀a"})
  void theTextsUnderAPrefixShareAllOfIt(String prefix) {
    for (Line line : List.of(Line.TEXT, Line.FOLDED)) {
      assertThat(under(line, prefix).sharedPrefix()).isEqualTo(prefix);
      assertThat(under(line, prefix).prefix()).isEqualTo(prefix);
    }
  }

  @ParameterizedTest
  @CsvSource({"abc, abd, ab", "ab, abc, ab", "abc, b, ''", "a😀, a😎, a", "😀a, 😀c, 😀"})
  void aRangeOfTextsSharesWholeCharactersOfBothEnds(String first, String last, String shared) {
    Interval range =
        new Interval(Line.TEXT, Cut.below(Line.TEXT, first), Cut.above(Line.TEXT, last));
    assertThat(range.sharedPrefix()).isEqualTo(shared);
  }

  @Test
  void theGapBetweenTwoSuffixesIsNoSet() {
    Line line = Line.REVERSED;
    Interval gap = Interval.under(line, "a").gapTo(Interval.under(line, "c"));
    assertThatIllegalArgumentException().isThrownBy(() -> ValueSet.of(gap));
  }

  @ParameterizedTest
  @MethodSource("worlds")
  void eachSetDividesIntoRunsThatPrintAndMakeItUp(Tiny world) {
    for (ValueSet set : world.sets()) {
      List<ValueSet> runs = Runs.of(set, 1);
      assertThat(ValueSet.unionOf(runs)).isEqualTo(set);
      for (ValueSet run : set.hasCuts() ? runs : List.<ValueSet>of()) {
        Filter filter = Internals.filterOf(Constraint.of(Name.of("x"), run));
        assertThat(Filter.parse(filter.toString())).isEqualTo(filter);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("worlds")
  void eachSetPrintsAsASelectorForItself(Tiny world) {
    List<ValueSet> sets = world.sets();
    for (ValueSet set : sets.subList(1, sets.size())) {
      Formula formula = Constraint.of(Name.of("x"), set);
      String text = Printer.print(formula);
      assertThat(Internals.formulaOf(Filter.parse(text)))
          .as(text)
          .isEqualTo(Junction.asConjunction(formula));
    }
  }
}
