package io.canopy.routing;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.canopy.filter.Filter;
import io.canopy.routing.table.News;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The difference between what each neighbour held before a change of a {@link RoutingTable} and
 * what it must hold now. Immutable. Updates must reach a neighbour in the order in which they were
 * made.
 *
 * @param <I> the caller's names for interfaces
 */
public final class Update<I> {
  private final News<I> news;

  Update(News<I> news) {
    this.news = news;
  }

  /** Wraps the sets of a message. They are immutable, so none is copied. */
  private static Changes changesOf(News.Message message) {
    return new Changes(
        ImmutableSet.copyOf(message.added()),
        ImmutableSet.copyOf(message.removed()),
        ImmutableSet.copyOf(message.advertised()),
        ImmutableSet.copyOf(message.withdrawn()));
  }

  private Map<I, Changes> changes() {
    return Maps.transformValues(news.messages(), Update::changesOf);
  }

  /** Returns the neighbours that have something to be told. */
  public Set<I> neighbours() {
    return Collections.unmodifiableSet(news.messages().keySet());
  }

  /** Tells whether no neighbour has anything to be told. */
  public boolean isEmpty() {
    return news.messages().isEmpty();
  }

  /** Returns all that a neighbour is to be told, advertisements included. */
  public Changes to(I neighbour) {
    News.Message message = news.messages().get(neighbour);
    return message == null ? Changes.NONE : changesOf(message);
  }

  /** Returns the subscriptions that a neighbour must now hold, and did not. */
  public Set<Filter> added(I neighbour) {
    return to(neighbour).added();
  }

  /** Returns the subscriptions that a neighbour held, and no longer needs. */
  public Set<Filter> removed(I neighbour) {
    return to(neighbour).removed();
  }

  /** Tells whether this sends a neighbour match-all because nothing narrower fits its budget. */
  public boolean isWidenedToAll(I neighbour) {
    return news.widenedToAll().contains(neighbour);
  }

  /**
   * Returns the schema's {@code never-widen} attributes that were widened all the same in the
   * filters that this sends a neighbour, because its budget left no other way.
   */
  public List<String> widenedDespiteHint(I neighbour) {
    return news.brokenHints().getOrDefault(neighbour, List.of());
  }

  /**
   * Returns the changes grouped by the set of neighbours that they go to, for a transport that
   * multicasts. A neighbour may be in several groups. It then needs the additions of all of them
   * before the removals of any.
   */
  public Map<Set<I>, Changes> byForwardsSet() {
    List<Map<Set<I>, Set<Filter>>> kinds =
        Stream.<Function<Changes, Set<Filter>>>of(
                Changes::added, Changes::removed, Changes::advertised, Changes::withdrawn)
            .map(this::group)
            .toList();
    Map<Set<I>, Changes> grouped = new LinkedHashMap<>();
    for (Set<I> group : Iterables.concat(Lists.transform(kinds, Map::keySet))) {
      List<Set<Filter>> sets = Lists.transform(kinds, kind -> kind.getOrDefault(group, Set.of()));
      grouped.computeIfAbsent(
          group, unused -> new Changes(sets.get(0), sets.get(1), sets.get(2), sets.get(3)));
    }
    return Collections.unmodifiableMap(grouped);
  }

  private Map<Set<I>, Set<Filter>> group(Function<Changes, Set<Filter>> kind) {
    Map<Filter, Set<I>> targets = new LinkedHashMap<>();
    changes()
        .forEach(
            (neighbour, told) ->
                kind.apply(told)
                    .forEach(
                        filter ->
                            targets
                                .computeIfAbsent(filter, unused -> new LinkedHashSet<>())
                                .add(neighbour)));
    Map<Set<I>, Set<Filter>> groups = new LinkedHashMap<>();
    targets.forEach(
        (filter, group) ->
            groups
                .computeIfAbsent(ImmutableSet.copyOf(group), unused -> new LinkedHashSet<>())
                .add(filter));
    return groups;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Update<?> that && changes().equals(that.changes());
  }

  @Override
  public int hashCode() {
    return changes().hashCode();
  }

  @Override
  public String toString() {
    return changes().toString();
  }
}
