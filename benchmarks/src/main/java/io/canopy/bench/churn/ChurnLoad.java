package io.canopy.bench.churn;

import io.canopy.bench.workload.Workload;
import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.routing.FilterIndex;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;

/**
 * A workload, divided for churn.
 *
 * @param filters of which the first half fill a table, and the second half replace them
 * @param sample the events that a merging may see
 * @param unseen the events on which traffic is counted
 */
public record ChurnLoad(
    List<Filter> filters, List<Notification> sample, List<Notification> unseen) {
  /** Parses a workload, and halves its events. */
  public static ChurnLoad of(Workload workload) {
    List<Notification> events = workload.notifications();
    int half = events.size() / 2;
    return new ChurnLoad(
        workload.subscriptions().stream().map(each -> Filter.parse(each.selector())).toList(),
        events.subList(0, half),
        events.subList(half, events.size()));
  }

  /** Returns how many subscriptions a full table has. */
  public int size() {
    return filters.size() / 2;
  }

  /** Returns the share of the unseen events that these filters pass. */
  public double sharePassedBy(Collection<Filter> held) {
    return (double) unseen.stream().filter(anyOf(held)).count() / unseen.size();
  }

  /** Throws if the filters held do not pass an unseen event that a subscription wants. */
  void checkNothingLost(Collection<Filter> subscribed, Collection<Filter> held) {
    List<Notification> lost =
        unseen.stream().filter(anyOf(subscribed).and(anyOf(held).negate())).toList();
    if (!lost.isEmpty()) {
      throw new IllegalStateException(
          lost.size() + " wanted events were not passed, such as " + lost.get(0));
    }
  }

  private static Predicate<Notification> anyOf(Collection<Filter> filters) {
    FilterIndex<Filter> index = FilterIndex.create();
    filters.forEach(filter -> index.put(filter, filter));
    return event -> !index.match(event).isEmpty();
  }
}
