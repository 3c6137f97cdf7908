package io.canopy.routing.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.google.common.primitives.Bytes;
import io.canopy.filter.Filter;
import io.canopy.routing.RandomFilters;
import java.util.Arrays;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Messages with a right checksum, which this release's sender would not write. */
class ReceiverTest {
  private static final Difference NOTHING = new Difference(Set.of(), Set.of());

  private final Receiver receiver = new Receiver();
  private Position position = Position.START;

  private static byte[] spell(String selector) {
    return FilterWriter.spell(Filter.parse(selector));
  }

  /** Returns the parts of a conjunction without its end. */
  private static byte[] parts(String selector) {
    byte[] spelling = spell(selector);
    return Arrays.copyOf(spelling, spelling.length - 1);
  }

  private Set<Filter> deliver(Output out) {
    byte[] message = out.toByteArray();
    Position next = position.seal(message);
    Set<Filter> added = receiver.next(message).subscriptions().added();
    position = next;
    return added;
  }

  private Set<Filter> add(byte[] spelling) {
    Output out = position.begin();
    new FilterCounts(0, 1, 0, 0, FilterCounts.NONE).write(out);
    new EditWriter(Sources.NONE, out).write(spelling);
    return deliver(out);
  }

  private Output steps(FilterCounts shape, long... steps) {
    Output out = position.begin();
    shape.write(out);
    Arrays.stream(steps).forEach(out::unsigned);
    return out;
  }

  private static void assertRefused(Runnable delivery, String cause) {
    assertThatIllegalArgumentException().isThrownBy(delivery::run).withMessageContaining(cause);
  }

  @Test
  void anEditCopiesFromTheSendersSpellingThoughThisReleaseWouldSpellOtherwise() {
    byte[] backwards = Bytes.concat(parts("z = 1"), spell("a = 1"));
    assertThat(add(backwards)).containsExactly(Filter.parse("a = 1 AND z = 1"));

    Output edit =
        steps(
            FilterCounts.replacing(0),
            Step.of(Step.SEEK, Output.zigzag(parts("z = 1").length)),
            Step.of(Step.INSERT_THEN_REST, 0));
    assertThat(deliver(edit)).containsExactly(Filter.parse("a = 1"));
  }

  @Test
  void aSmallMessageCannotMultiplyALargeFilter() {
    byte[] large = spell("s = '" + "x".repeat(10_000) + "'");
    add(large);
    long rest = Step.of(Step.INSERT_THEN_REST, 0);
    long back = Step.of(Step.SEEK, Output.zigzag(-large.length));
    long held = Step.of(Step.HELD, 0);

    assertRefused(
        () ->
            deliver(steps(new FilterCounts(1, 2, 0, 0, FilterCounts.NONE), held, rest, back, rest)),
        "copies past the limit of what it removes and 64 times its length");
    assertRefused(
        () -> deliver(steps(new FilterCounts(2, 0, 0, 0, FilterCounts.NONE), held, held)),
        "filter 0 twice");
    assertRefused(
        () -> deliver(steps(FilterCounts.replacing(1), rest)), "filter 1, which is not held");
    assertRefused(
        () -> deliver(steps(FilterCounts.replacing(0), back, rest)), "copies from outside");
    assertRefused(
        () -> deliver(steps(new FilterCounts(0, 1 << 30, 0, 0, FilterCounts.NONE))), "cut short");
    assertThat(deliver(steps(FilterCounts.replacing(0), rest))).hasSize(1);
  }

  @Test
  void aFilterThatWouldCostTooMuchStackOrTimeIsRefused() {
    byte[] deep = new byte[100_000];
    Arrays.fill(deep, (byte) Grammar.EXISTS);

    assertRefused(() -> add(deep), "nested past the limit of 2000 levels");
    assertRefused(
        () -> add(Bytes.concat(parts("s IN ('a', 'b')"), spell("s LIKE '%a_'"))),
        "both a list and a pattern");
    assertThat(receiver.size()).isZero();
  }

  @Test
  void bothEndsRefuseFiltersPastTheLimitOfALinkUntilOthersGo() {
    Set<Filter> first = Set.of(Filter.parse("s = '" + "a".repeat(60) + "'"));
    Set<Filter> second = Set.of(Filter.parse("s = '" + "b".repeat(60) + "'"));
    Sender small = new Sender(100);
    Sender large = new Sender();
    Receiver limited = new Receiver(100);
    Difference addSecond = new Difference(Set.of(), second);
    large.next(new Difference(Set.of(), first), NOTHING);
    limited.next(small.next(new Difference(Set.of(), first), NOTHING));

    assertRefused(() -> small.next(NOTHING, addSecond), "past the limit of 100 bytes");
    assertRefused(() -> limited.next(large.next(NOTHING, addSecond)), "past the limit of 100");
    limited.next(small.next(new Difference(first, Set.of()), NOTHING));
    assertThat(limited.next(small.next(NOTHING, addSecond)).advertisements()).isEqualTo(addSecond);
  }

  @Test
  void aChangedSpellingIsRefusedOrIsAFilterThatCanBePrintedAndPassedOn() {
    int read = 0;
    for (int seed = 0; seed < 5_000; seed++) {
      RandomFilters world = new RandomFilters(seed);
      byte[] spelling = FilterWriter.spell(world.filter().or(world.filter()));
      if (spelling.length > 0) {
        spelling[world.random().nextInt(spelling.length)] = (byte) world.random().nextInt();
      }
      Filter filter;
      try {
        filter = FilterReader.read(spelling);
      } catch (IllegalArgumentException refusal) {
        assertThat(refusal).hasMessageStartingWith("a filter of the message");
        continue;
      }
      read++;
      assertThat(filter.toString()).isNotEmpty();
      assertThat(FilterReader.read(FilterWriter.spell(filter))).isEqualTo(filter);
    }
    assertThat(read).isBetween(500, 4_500);
  }
}
