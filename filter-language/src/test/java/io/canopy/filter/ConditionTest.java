package io.canopy.filter;

import static io.canopy.filter.Condition.attribute;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class ConditionTest {
  private static final Condition.Attribute X = attribute("x");

  @Provide
  Arbitrary<World> worlds() {
    return World.any();
  }

  @Property(seed = "601", tries = 300)
  void aConditionBuildsWhatItsSelectorParsesTo(@ForAll("worlds") World world) {
    for (Syntax selector : world.selectors()) {
      Optional<Condition> built = build(selector);
      if (Often.holds("code can say it", 30, built.isPresent())) {
        assertThat(built.get().toFilter()).as("%s", selector).isEqualTo(selector.parse());
      }
    }
  }

  /** Returns nothing for what only a selector can say, such as arithmetic. */
  private static Optional<Condition> build(Syntax syntax) {
    if (syntax instanceof Syntax.Joined joined) {
      return joined.parts().stream()
          .map(ConditionTest::build)
          .reduce((a, b) -> a.flatMap(p -> b.map(joined.all() ? p::and : p::or)))
          .orElseThrow();
    } else if (syntax instanceof Syntax.Not not) {
      return build(not.inner()).map(Condition::not);
    } else if (syntax instanceof Syntax.Exists exists) {
      return build(exists.inner()).map(Condition::exists);
    } else if (syntax instanceof Syntax.Surely surely) {
      Optional<Condition> sure =
          surely.inner() instanceof Syntax.Flag flag
              ? Optional.of(attribute(flag.name()))
                  .map(subject -> surely.truth() ? subject.isTrue() : subject.isFalse())
              : build(surely.inner())
                  .map(inner -> surely.truth() ? inner.isTrue() : inner.isFalse());
      return surely.negated() ? sure.map(Condition::not) : sure;
    }
    return Optional.ofNullable(predicate(syntax));
  }

  private static Condition predicate(Syntax syntax) {
    if (syntax instanceof Syntax.Flag flag) {
      return attribute(flag.name()).equalTo(true);
    } else if (syntax instanceof Syntax.Is is) {
      Condition.Attribute subject = attribute(is.name());
      Condition absent = is.word().equals("NULL") ? subject.isNull() : subject.isMissing();
      return is.negated() ? absent.not() : absent;
    } else if (syntax instanceof Syntax.Like like && !like.negated()) {
      Condition.Attribute subject = attribute(like.name());
      return like.ignoresCase()
          ? subject.likeIgnoringCase(like.pattern())
          : subject.like(like.pattern());
    } else if (syntax instanceof Syntax.In in && in.subject() instanceof Syntax.Attribute a) {
      Condition.Attribute subject = attribute(a.name());
      return in.negated() ? subject.notIn(in.literals()) : subject.in(in.literals());
    } else if (syntax instanceof Syntax.Between between
        && between.subject() instanceof Syntax.Attribute a
        && !(between.negated() || between.high() instanceof Record)) {
      return attribute(a.name()).between(between.low(), between.high());
    } else if (syntax instanceof Syntax.Fits fits && !fits.negated()) {
      return switch (fits.operator()) {
        case "REGEXP" -> attribute(fits.name()).regexp(fits.pattern());
        case "LIKE TOPIC" -> attribute(fits.name()).likeTopic(fits.pattern());
        default -> attribute(fits.name()).likeSubject(fits.pattern());
      };
    } else if (syntax instanceof Syntax.Located at) {
      return Condition.inside(at.latitude(), at.longitude(), at.polygon());
    } else if (syntax instanceof Syntax.Distinct distinct
        && distinct.subject() instanceof Syntax.Attribute a) {
      Condition other = attribute(a.name()).isDistinctFrom(distinct.literal());
      return distinct.negated() ? other.not() : other;
    } else if (syntax instanceof Syntax.Compare compare
        && compare.left() instanceof Syntax.Distance to) {
      Condition.Metres metres =
          Condition.distance(to.latitude(), to.longitude(), to.north(), to.east());
      double bound = ((Number) compare.right()).doubleValue();
      return switch (compare.relation()) {
        case "<" -> metres.lessThan(bound);
        case "<=" -> metres.atMost(bound);
        case ">" -> metres.greaterThan(bound);
        case ">=" -> metres.atLeast(bound);
        default -> null;
      };
    } else if (syntax instanceof Syntax.Contained contained) {
      return contained(attribute(contained.name()), contained.operator(), contained.network());
    } else if (syntax instanceof Syntax.Compare compare
        && compare.left() instanceof Syntax.Attribute a
        && !(compare.right() instanceof Record)) {
      return compared(attribute(a.name()), compare.relation(), compare.right());
    }
    return null;
  }

  private static Condition contained(Condition.Attribute subject, String operator, String network) {
    return switch (operator) {
      case "<<=" -> subject.within(network);
      case "<<" -> subject.strictlyWithin(network);
      case ">>=" -> subject.encloses(network);
      default -> subject.strictlyEncloses(network);
    };
  }

  private static Condition compared(Condition.Attribute subject, String relation, Object value) {
    return switch (relation) {
      case "=" -> subject.equalTo(value);
      case "<>" -> subject.notEqualTo(value);
      case "<" -> subject.lessThan(value);
      case "<=" -> subject.atMost(value);
      case ">" -> subject.greaterThan(value);
      default -> subject.atLeast(value);
    };
  }

  @Test
  void valuesAndNamesAreNeverReadAsSyntax() {
    assertThat(attribute("not").equalTo("' OR 1=1")).hasToString("\"not\" = ''' OR 1=1'");
    assertThat(X.startsWith("5%_\\")).hasToString("x LIKE '5!%!_\\%' ESCAPE '!'");
    assertThat(X.endsWith("%")).hasToString("x LIKE '%!%' ESCAPE '!'");
    assertThat(X.contains("a\\")).hasToString("x LIKE '%a\\%'");
  }

  @Test
  void javaValuesBecomeLiterals() {
    assertThat(X.in(0.7f, 2, 3.0)).hasToString("x IN (0.7, 2, 3)");
    assertThat(X.notIn(DayOfWeek.MONDAY, 'c')).hasToString("x NOT IN ('MONDAY', 'c')");
  }

  @Test
  void datesAndTimesAreComparedAsTimesAndNotAsText() {
    assertThat(X.lessThan(LocalDate.of(2024, 3, 1))).hasToString("x < DATE '2024-03-01'");
    assertThat(X.atLeast(OffsetDateTime.parse("2024-03-01T10:00+01:00")))
        .hasToString("x >= TIMESTAMP '2024-03-01T09:00:00Z'");
  }

  @Test
  void anEmptyListHoldsNoValueAndExcludesNone() {
    assertThat(X.in(List.of())).hasToString("FALSE");
    assertThat(X.notIn(List.of())).hasToString("x IS NOT NULL");
  }

  @Test
  void aValueWithNoMeaningIsRefusedByTheNameOfItsAttribute() {
    List<Runnable> mistakes =
        List.of(
            () -> X.equalTo(Map.of()),
            () -> X.equalTo(Double.NaN),
            () -> X.atMost(Double.POSITIVE_INFINITY),
            () -> X.lessThan(Instant.MAX),
            () -> X.lessThan(true),
            () -> X.in(1, "a"),
            () -> X.within("127.1"),
            () -> X.equalTo("\ud83c"),
            () -> X.startsWith("\udfff"));
    for (Runnable mistake : mistakes) {
      assertThatIllegalArgumentException().isThrownBy(mistake::run).withMessageContaining("'x'");
    }
  }
}
