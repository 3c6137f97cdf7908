package io.canopy.filter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Events that are the caller's own objects, and events that are put together. */
class JavaEventsTest {
  private record Line(String sku, int count) {}

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Order(
      String id, List<Line> lines, Optional<String> coupon, String note, byte[] blob) {}

  private static final Order ORDER =
      new Order(
          "o1", List.of(new Line("a", 1), new Line("b", 5)), Optional.empty(), null, new byte[1]);

  private static boolean matches(String selector, Notification event) {
    return Filter.parse(selector).matches(event);
  }

  @Test
  void aRecordIsReadOnlyAsFarAsAFilterAsks() {
    Notification event = Notification.from(ORDER);

    assertThat(matches("lines.sku = 'b' AND lines.count = 5 AND coupon IS MISSING", event))
        .isTrue();
    assertThat(matches("lines.sku = 'a' AND lines.count = 5", event)).isFalse();
    assertThat(matches("note IS NULL AND note IS NOT MISSING AND other IS MISSING", event))
        .isTrue();
    assertThat(event.names()).containsExactly("id", "lines.sku", "lines.count", "note", "blob");
    assertThatThrownBy(() -> matches("order.blob = 'x'", Notification.from(Map.of("order", ORDER))))
        .hasMessage("'order.blob' is a byte[], which has no meaning in an event");
    assertThat(Notification.of(Map.of("line", new Line("a", 1))))
        .isEqualTo(Notification.of(Map.of("line.sku", "a", "line.count", 1)));
  }

  @Test
  void whatHasNoNamedValuesIsNoEvent() {
    assertThatThrownBy(() -> Notification.from("{}"))
        .hasMessage("the event is a java.lang.String, which has no named values");
    assertThatThrownBy(() -> Notification.from(new Object()))
        .hasMessageContaining("no meaning in an event");
  }

  @Test
  void twoEventsUnderPrefixesKeepTheirListsAndNulls() {
    Notification both =
        Notification.from(ORDER)
            .under("old")
            .with(Notification.backedBy(Map.of("id", "o2")::get).under("new"));

    assertThat(
            matches("old.id <> new.id AND old.note IS NOT MISSING AND new.note IS MISSING", both))
        .isTrue();
    assertThat(matches("old.lines.sku = 'b' AND old.lines.count = 5", both)).isTrue();
    assertThat(matches("old.lines.sku = 'a' AND old.lines.count = 5", both)).isFalse();
    assertThat(matches("id IS MISSING", both)).isTrue();
    assertThatThrownBy(() -> both.under("old.")).hasMessageContaining("write it as 'old'");
  }

  @Test
  void anAddedNameHidesTheEventsOwnHoweverEitherSpellsIt() {
    List<Map<String, ?>> own =
        List.of(
            Map.of("auth.tenant", List.of("evil", "worse"), "auth.user", "u"),
            Map.of("auth", Map.of("tenant", "evil", "user", "u")),
            Map.of("auth", Map.of("tenant", "evil", "user", "u"), "auth.tenant", "worse"));
    for (Map<String, ?> added :
        List.<Map<String, ?>>of(
            Map.of("auth.tenant", "t"), Map.of("auth", Map.of("tenant", "t")))) {
      for (Map<String, ?> values : own) {
        assertThat(Notification.of(values).with(added))
            .isEqualTo(Notification.of(Map.of("auth.tenant", "t", "auth.user", "u")));
      }
    }
    Notification listed = Notification.from(ORDER).with(Map.of("lines.sku", "z"));
    assertThat(listed.values("lines.sku")).containsExactly("z");
    assertThat(listed.values("lines.count")).containsExactly(1L, 5L);
  }
}
