package io.canopy.filter;

import static io.canopy.filter.Condition.attribute;
import static io.canopy.filter.Events.object;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.canopy.filter.internal.Internals;
import io.canopy.filter.internal.Printed;
import io.canopy.filter.selector.Printer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What happens past each limit. {@link LargeInputTest} has what happens below them. */
class LimitsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "EXISTS (EXISTS (EXISTS (a IN (1, 2))))",
        "NOT EXISTS (a = 1 AND (b = 1 OR NOT (c > 1)))",
        "a * (b + c * (d + e * (f + 1))) > 2",
        "a.b.c.d = 1",
        "(a = 1 AND NOT (b <<= '10.0.0.0/8')) OR c = 2"
      })
  void theDepthOfAPrintedFilterIsTheLeastWithinWhichItParses(String selector) {
    Filter filter = Filter.parse(selector);
    int levels = Printer.levelsOf(Internals.formulaOf(filter));

    assertThat(Filter.parse(filter.toString(), Limits.DEFAULT.withMaxDepth(levels)))
        .isEqualTo(filter);
    Printed.checkDepth(filter, levels);
    assertThatThrownBy(
            () -> Filter.parse(filter.toString(), Limits.DEFAULT.withMaxDepth(levels - 1)))
        .isInstanceOf(FilterException.class);
    assertThatThrownBy(() -> Printed.checkDepth(filter, levels - 1))
        .isInstanceOf(FilterException.class);
  }

  private static final List<Integer> EVEN = IntStream.range(0, 200).mapToObj(i -> 2 * i).toList();

  private final List<Filter> overruns = new ArrayList<>();
  private final Limits reporting = Limits.DEFAULT.withOverrunListener(overruns::add);

  @Test
  void aFilterPastTheLengthIsRefused() {
    assertThat(Filter.parse(" ".repeat(4 << 20))).isEqualTo(Filter.all());
    assertThatExceptionOfType(FilterException.class)
        .isThrownBy(() -> Filter.parse(" ".repeat((4 << 20) + 1)))
        .withMessageContaining("limit of 4194304 characters");
  }

  @Test
  void aFilterPastTheDepthIsRefused() {
    for (String opening :
        List.of("(", "NOT (", "EXISTS (", "-(", "a IN ((", "a BETWEEN 1 AND (", "a.")) {
      assertThatExceptionOfType(FilterException.class)
          .isThrownBy(() -> Filter.parse(opening.repeat(100_000) + "a"))
          .withMessageContaining("limit of 500 levels");
    }
  }

  @Test
  void aConditionPastTheDepthIsRefused() {
    Condition deepest = attribute("a").isNull();
    for (int level = 0; level < 500; level++) {
      deepest = Condition.exists(deepest);
    }
    assertThat(Filter.parse(deepest.toString())).isEqualTo(deepest.toFilter());
    assertThatIllegalArgumentException()
        .isThrownBy(deepest::not)
        .withMessageContaining("limit of 500 levels");
  }

  @Test
  void anEventThatHoldsItselfIsRefused() {
    Map<String, Object> loop = object();
    loop.put("a", List.of(loop));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Notification.of(loop))
        .withMessage("'a' is nested past the limit of 500 levels");
  }

  @Test
  void eachLimitCanBeChanged() {
    Limits limits = Limits.DEFAULT.withMaxDepth(2).withMaxFilterLength(9).withMaxEventSize(7);
    assertThat(limits.maxEventSize()).isEqualTo(7);
    assertThat(Filter.parse("((a = 1))", limits)).hasToString("a = 1");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Filter.parse("(((a)))", limits))
        .withMessageContaining("limit of 2 levels");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Filter.parse("a = 123456", limits))
        .withMessageContaining("limit of 9 characters");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Notification.of(object("a", object("b", object())), limits))
        .withMessageContaining("limit of 2 levels");
    assertThatIllegalArgumentException().isThrownBy(() -> limits.withMaxSteps(0));
  }

  @Test
  void aSearchPastTheStepsCountsAsMetAndIsReported() {
    Filter odd = Filter.parse("a + b + c = 9");
    assertThat(odd.matches(Notification.of(object("a", EVEN, "b", EVEN, "c", EVEN), reporting)))
        .isTrue();
    assertThat(overruns).containsExactly(odd);
  }

  @Test
  void aJoinOfHundredsOfListsOverrunsAndDoesNotOverflowTheStack() {
    Filter sum =
        Filter.parse(
            IntStream.range(0, 3000).mapToObj(i -> "a" + i).collect(joining(" + ", "", " < 0")));
    assertThat(
            sum.matches(
                Notification.backedBy(
                    name -> List.of(0, 1), reporting.withMaxSteps(Long.MAX_VALUE))))
        .isTrue();
    assertThat(overruns).hasSize(1);
  }

  @Test
  void aSearchWithinTheStepsIsExact() {
    Notification event = Notification.of(object("a", EVEN, "b", EVEN), reporting);
    assertThat(Filter.parse("a + b = 9").matches(event)).isFalse();
    assertThat(Filter.parse("a + b = 796").matches(event)).isTrue();
    assertThat(overruns).isEmpty();
  }

  @Test
  void anOverrunUnderNotLosesNoEvent() {
    Filter filter = Filter.parse("NOT EXISTS (a + b = 9)");
    assertThat(
            filter.matches(
                Notification.of(object("a", EVEN, "b", EVEN), reporting.withMaxSteps(9))))
        .isTrue();
    assertThat(overruns).containsExactly(filter);
  }

  @Test
  void listsThatNoResidualJoinsTakeNoSteps() {
    Notification event = Notification.of(object("a", EVEN, "b", EVEN), reporting.withMaxSteps(1));
    assertThat(Filter.parse("a * a > 9 AND b = 1").matches(event)).isFalse();
    assertThat(Filter.parse("a = 398 AND b = 398").matches(event)).isTrue();
    assertThat(overruns).isEmpty();
  }
}
