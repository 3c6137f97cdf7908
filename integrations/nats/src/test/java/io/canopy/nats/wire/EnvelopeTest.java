package io.canopy.nats.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.canopy.filter.Filter;
import io.canopy.filter.Limits;
import io.canopy.filter.Notification;
import io.canopy.routing.bus.dispatch.BusEvent;
import io.canopy.routing.thin.Specification;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class EnvelopeTest {
  static Stream<Envelope> envelopes() {
    List<Interest> interests =
        List.of(
            new Interest.Matching("a.b", Filter.parse("x > 1 AND s LIKE 'é%'"), 5),
            new Interest.Thinned("c", Specification.parse("DC1(x, 2, 1) BY k WHERE y = 1"), 6),
            new Interest.Matching(
                "a.b", Filter.parse("s REGEXP '\\d' OR DISTANCE(n, e, 1, 2) < 5"), 7),
            new Interest.Thinned(
                "c", Specification.parse("DC1(x, 2, 1) WHERE s LIKE SUBJECT 'a.*'"), 8));
    List<?> values =
        Arrays.asList(
            1L, 2.5, 3f, new BigDecimal("4.0"), "\uDC00", true, null, Optional.empty(), Map.of());
    Map<String, ?> fields = Map.of("list", values, "cell", Notification.untyped("7"));
    return Stream.of(
            new Message.Raised(9, List.of(6L), "a.b", fields),
            new Message.Change(interests, interests.subList(0, 1)),
            new Message.Whole(List.of(), interests),
            new Message.Resync(),
            new Message.Beat(1, true),
            new Message.Beat(2, false),
            new Message.Ack(3),
            new Message.RollCall(),
            new Message.Roster(List.of(-1L, 4L)),
            new Message.Bye())
        .map(message -> new Envelope(-8, 3, 5000, message));
  }

  @ParameterizedTest
  @MethodSource("envelopes")
  void anEnvelopeIsReadAsItWasWrittenAndAtNoOtherLength(Envelope envelope) {
    byte[] bytes = envelope.encode();

    assertThat(Envelope.decode(bytes)).isEqualTo(envelope);
    for (int length = 0; length < bytes.length + 3; length++) {
      byte[] other = Arrays.copyOf(bytes, length);
      if (length != bytes.length) {
        assertThatIllegalArgumentException().isThrownBy(() -> Envelope.decode(other));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("envelopes")
  void damagedBytesAreReadOrRefusedButBreakNothing(Envelope envelope) {
    Random random = new Random(1);
    for (int trial = 0; trial < 300; trial++) {
      byte[] bytes = envelope.encode();
      bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
      Throwable thrown = catchThrowable(() -> Envelope.decode(bytes));
      assertThat(Optional.ofNullable(thrown).stream())
          .allMatch(IllegalArgumentException.class::isInstance);
    }
  }

  @Test
  void announcementsAsTextAreTheBytesOfReleaseOne() {
    String head = "43616e6f70790001000000000000000700000000000000010000000000001388";
    List<Interest> one = List.of(new Interest.Matching("t", Filter.parse("x = 1"), 5));
    Map.of(
            "43000000013800000001744d380000000578203d2031000000000000000500000000",
                new Message.Change(one, List.of()),
            "57000000013800000001744d380000000578203d20310000000000000005",
                new Message.Whole(List.of(), one))
        .forEach(
            (body, message) -> {
              byte[] stored = HexFormat.of().parseHex(head + body);
              assertThat(new Envelope(7, 1, 5000, message).encode()).isEqualTo(stored);
              assertThat(Envelope.decode(stored).message()).isEqualTo(message);
            });
  }

  @Test
  void theLeaseTellsThisReleaseFromReleaseOneAtAnyHeartbeat() {
    for (long millis : new long[] {1, 2, 999, 1000, 86_400_000}) {
      long lease = Envelope.leaseOf(Duration.ofMillis(millis));
      assertThat(new Envelope(1, 0, lease, new Message.Bye()).readsEncoded()).isTrue();
      assertThat(new Envelope(1, 0, 5 * millis, new Message.Bye()).readsEncoded()).isFalse();
    }
  }

  @Test
  void anEventMayBeAsDeepAsANotificationAndNoDeeper() {
    Map<String, ?> fields = Map.of("x", 1L);
    for (int depth = 1; depth < Limits.DEFAULT.maxDepth(); depth++) {
      fields = Map.of("x", fields);
    }
    Message.Raised read = (Message.Raised) Envelope.decode(carrying(fields).encode()).message();

    assertThat(BusEvent.received("t", read.fields()).notification().names()).hasSize(1);
    assertThatIllegalArgumentException()
        .isThrownBy(carrying(Map.of("x", fields))::encode)
        .withMessage("the event is nested past the limit of 500 levels");
  }

  private static Envelope carrying(Map<String, ?> fields) {
    return new Envelope(1, 0, 1, new Message.Raised(1, List.of(), "t", fields));
  }
}
