package io.canopy.format;

import static org.assertj.core.api.Assertions.assertThat;

import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.filter.Term;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Terms say just what a filter does, and a target that knows only some of them loses nothing. */
class CustomTargetTest {
  private static Stream<Term> leaves(Term term) {
    if (term instanceof Term.All all) {
      return all.terms().stream().flatMap(CustomTargetTest::leaves);
    }
    return term instanceof Term.Any any
        ? any.terms().stream().flatMap(CustomTargetTest::leaves)
        : Stream.of(term);
  }

  private static List<Notification> events(EdgeWorld world) {
    return Stream.generate(
            () ->
                Stream.of(Notification.of(world.properties()), JsonEvents.all().read(world.json())))
        .limit(15)
        .flatMap(both -> both)
        .toList();
  }

  @Test
  void aTermMatchesWhatItsFilterDoesAndEachWiderOneNoLess() {
    Set<Class<?>> kinds = new HashSet<>();
    for (int seed = 0; seed < 1500; seed++) {
      EdgeWorld world = new EdgeWorld(seed, "x", "y");
      Filter filter = world.filter();
      Filter again = filter.toTerm().toFilter();
      List<Notification> events = events(world);

      assertThat(events)
          .as("%s as %s", filter, again)
          .allMatch(event -> again.matches(event) == filter.matches(event));
      leaves(filter.toTerm())
          .peek(leaf -> kinds.add(leaf.getClass()))
          .forEach(leaf -> checkWider(leaf, events, 0));
    }
    assertThat(kinds).hasSize(14);
  }

  private static void checkWider(Term leaf, List<Notification> events, int steps) {
    Filter narrow = leaf.toFilter();
    Filter wide = leaf.wider().toFilter();
    assertThat(steps).as("steps to %s", leaf).isLessThan(12);
    assertThat(events)
        .as("%s widened to %s", leaf, wide)
        .allMatch(event -> wide.matches(event) || !narrow.matches(event));
    leaves(leaf.wider()).limit(3).forEach(next -> checkWider(next, events, steps + 1));
  }

  @Test
  void aTargetThatKnowsSomeTermsWritesWhatItSaysAndNeverLess() {
    for (int seed = 0; seed < 600; seed++) {
      int salt = seed;
      CustomTarget some =
          term ->
              Math.floorMod(term.toString().hashCode() + salt, 3) == 0
                  ? Optional.empty()
                  : Optional.of("(" + term.toFilter() + ")");
      EdgeWorld world = new EdgeWorld(seed, "x", "y");
      Filter filter = world.filter();
      Translation written = some.write(filter);
      Filter read = Filter.parse(written.text());

      assertThat(some.length(filter)).isEqualTo(written.text().length());
      for (Notification event : events(world)) {
        assertThat(read.matches(event))
            .isEqualTo(written.filter().matches(event))
            .isEqualTo(some.widen(filter).matches(event));
        if (filter.matches(event) || written.widenings().isEmpty()) {
          assertThat(read.matches(event))
              .as("%s as %s", filter, read)
              .isEqualTo(filter.matches(event));
        }
      }
    }
  }

  @Test
  void openAndClosedEndsAndNegationsCanBeToldApart() {
    assertThat(Filter.parse("x > 5 AND x <= 7").toTerm())
        .isEqualTo(
            new Term.Range(
                "x",
                Term.Type.NUMBER,
                Optional.of(new Term.End(5L, false)),
                Optional.of(new Term.End(7L, true))));
    assertThat(Filter.parse("x NOT IN ('a', 'b')").toTerm())
        .isEqualTo(new Term.OneOf("x", Term.Type.TEXT, List.of("a", "b"), true));
    assertThat(Filter.parse("x NOT LIKE '5!%%' ESCAPE '!'").toTerm())
        .isEqualTo(new Term.Like("x", "5\\%%", false, true));
    assertThat(Filter.parse("NOT x <<= '10.0.0.0/8'").toTerm())
        .isEqualTo(
            new Term.Any(
                List.of(
                    new Term.Within("x", "10.0.0.0/8", true),
                    new Term.OtherType("x", Term.Type.NETWORK))));
  }

  @Test
  void aKindFromALaterReleaseIsDroppedAndANarrowerLooseningIsPassedOver() {
    CustomTarget careless =
        new CustomTarget() {
          @Override
          public Optional<String> condition(Term term) {
            return term instanceof Term.Range
                ? Optional.of(term.toFilter().toString())
                : Optional.empty();
          }

          @Override
          public Term loosen(Term term) {
            return term instanceof Term.Range ? Filter.parse("x > 9").toTerm() : term;
          }
        };

    assertThat(careless.write(Filter.parse("x > 5")).text()).isEqualTo("x > 5");
    assertThat(new TermWriter(careless).sayable(new Term() {})).isEqualTo(Term.All.TRUE);
  }
}
