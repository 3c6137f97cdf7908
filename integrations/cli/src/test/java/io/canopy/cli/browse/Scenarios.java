package io.canopy.cli.browse;

import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.filter.Schema;
import io.canopy.format.NamedFilter;
import io.canopy.routing.Merging;
import java.time.Duration;
import java.util.List;

/** Short ways to write what a page is about. */
final class Scenarios {
  private Scenarios() {}

  static PageScenario of(List<NamedFilter> filters, Merging merging, List<Notification> sample) {
    return new PageScenario(
        "test",
        filters,
        List.of(),
        Schema.NONE,
        merging,
        "some merging",
        sample,
        null,
        Duration.ofHours(1));
  }

  static PageScenario of(List<NamedFilter> filters) {
    return of(filters, Merging.perfect(), List.of());
  }

  /** Reads lines of {@code name: selector}. */
  static List<NamedFilter> named(String text) {
    return text.lines()
        .map(line -> line.split(": ", 2))
        .map(parts -> new NamedFilter(parts[0], Filter.parse(parts[1])))
        .toList();
  }

  static PageData data(PageScenario scenario) {
    return PageData.of(scenario, Detail.of(scenario), done -> {});
  }
}
