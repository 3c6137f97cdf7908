package io.canopy.project;

import static org.assertj.core.api.Assertions.assertThat;

import io.canopy.filter.Condition;
import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Date;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** It is here because the module of filters does not read {@code java.sql}. */
class SqlTimesTest {
  private static boolean matches(String selector, Notification event) {
    return Filter.parse(selector).matches(event);
  }

  @Test
  @SuppressWarnings("JavaUtilDate") // It is what is tested.
  void theOlderClassesOfTimeAreTimes() {
    Instant noon = Instant.parse("2024-03-01T12:00:00Z");
    for (Object time :
        List.of(
            noon.atZone(ZoneId.of("Asia/Kolkata")),
            Date.from(noon),
            java.sql.Timestamp.from(noon))) {
      assertThat(
              matches("at = TIMESTAMP '2024-03-01T12:00:00Z'", Notification.of(Map.of("at", time))))
          .isTrue();
      assertThat(Condition.attribute("at").lessThan(time).toFilter())
          .isEqualTo(Condition.attribute("at").lessThan(noon).toFilter());
    }
    Notification row =
        Notification.of(
            Map.of(
                "day",
                java.sql.Date.valueOf("2024-03-01"),
                "opens",
                java.sql.Time.valueOf("09:30:00")));
    assertThat(matches("day = DATE '2024-03-01' AND opens = '09:30:00'", row)).isTrue();
  }
}
