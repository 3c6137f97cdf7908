package io.canopy.routing;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import io.canopy.filter.Notification;
import io.canopy.filter.Schema;
import io.canopy.filter.internal.Internals;
import io.canopy.routing.merge.UsersRule;
import io.canopy.routing.merge.exact.PerfectRule;
import io.canopy.routing.merge.exact.Rule;
import io.canopy.routing.table.MergePlan;
import java.util.Collection;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Whether, where and how filters are merged. Immutable. No merging ever loses an event, and a
 * table's own clients never see a merger's false positives.
 */
public final class Merging {
  private static final Merging NONE = new Merging(new Merging.Settings());

  /** Where a table merges. */
  public enum Placement {
    /**
     * Outside the structure, for each neighbour: filters whose forwards sets intersect are merged
     * for the neighbours in the intersection. For any topology, and the default.
     */
    AGGREGATE,

    /**
     * Outside the structure, once for all neighbours: the root set is merged. Only for hierarchies,
     * because a peer can be owed a filter that is no root.
     */
    ROOT,

    /** Before the structure, which it makes smaller: each interface's own filters are merged. */
    LOCAL
  }

  /** Mutable only so that {@link #with} can change a copy before a new instance takes it. */
  private static final class Settings {
    boolean merges;
    double rate;
    Placement placement = Placement.AGGREGATE;
    Budget budget = Budget.UNLIMITED;
    List<Notification> sample = List.of();
    @Nullable MergeRule rule;
    OptionalDouble lazyRate = OptionalDouble.empty();
    boolean learns;
  }

  private final Settings settings;

  private Merging(Settings settings) {
    this.settings = settings;
  }

  private Merging with(Consumer<Settings> change) {
    Settings copy = new Settings();
    copy.merges = settings.merges;
    copy.rate = settings.rate;
    copy.placement = settings.placement;
    copy.budget = settings.budget;
    copy.sample = settings.sample;
    copy.rule = settings.rule;
    copy.lazyRate = settings.lazyRate;
    copy.learns = settings.learns;
    change.accept(copy);
    return new Merging(copy);
  }

  /**
   * Only covering: each neighbour holds exactly the minimal cover. A placement then has no effect,
   * and a sample, learning and lazy deletion have one only where a {@linkplain #within budget}
   * makes the table merge after all.
   */
  public static Merging none() {
    return NONE;
  }

  /**
   * Merges conjunctions that differ in one attribute filter, which matches exactly the same events.
   * In a table a merger is kept small, so that a change sends little text again.
   */
  public static Merging perfect() {
    return NONE.with(settings -> settings.merges = true);
  }

  /**
   * Merges perfectly, and then on for as long as at most this share, from 0 to below 1, of what
   * each merger lets through is estimated to be unwanted.
   */
  public static Merging imperfect(double falsePositiveRate) {
    checkRate(falsePositiveRate);
    return perfect().with(settings -> settings.rate = falsePositiveRate);
  }

  /** Merges perfectly, and then imperfectly just as far as a budget demands. */
  public static Merging imperfect(Budget budget) {
    return perfect().within(budget);
  }

  private static void checkRate(double rate) {
    checkArgument(
        rate >= 0 && rate < 1, "a false-positive rate is at least 0 and below 1, and not %s", rate);
  }

  /**
   * Returns this merging with a budget for each neighbour, which is kept by merging further if need
   * be.
   */
  public Merging within(Budget budget) {
    requireNonNull(budget);
    return with(settings -> settings.budget = budget);
  }

  /** Returns this merging in another place in the table. */
  public Merging at(Placement placement) {
    requireNonNull(placement);
    return with(settings -> settings.placement = placement);
  }

  /**
   * Returns this merging with typical events, by which it picks the imperfect mergers that add
   * least traffic. Without them, events are taken to fall about where the filters do.
   */
  public Merging withSample(Collection<Notification> events) {
    List<Notification> sample = List.copyOf(events);
    return with(settings -> settings.sample = sample);
  }

  /**
   * Returns this merging with a sample that the table takes itself, from the latest events that it
   * routes. It moves its imperfect mergers away from where unwanted events turn out to be, a little
   * at each change. A table that rarely changes says when that is {@linkplain
   * RoutingTable#hasOverdueMergers overdue}. A sample that was given is its starting point.
   */
  public Merging learning() {
    return with(settings -> settings.learns = true);
  }

  /** Returns this merging with a rule in place of the perfect one. */
  public Merging withRule(MergeRule rule) {
    requireNonNull(rule);
    return with(
        settings -> {
          settings.rule = rule;
          settings.merges = true;
        });
  }

  /**
   * Returns this merging with lazy deletion. Deleting a component then sends nothing, and leaves
   * its merger too wide. The merger is redone by {@link RoutingTable#refresh}, or at the first
   * change after {@code route} has seen more than this share of its events go unwanted.
   */
  public Merging lazily(double falsePositiveRate) {
    checkRate(falsePositiveRate);
    return with(settings -> settings.lazyRate = OptionalDouble.of(falsePositiveRate));
  }

  boolean merges() {
    return settings.merges;
  }

  boolean isAt(Placement placement) {
    return settings.merges && settings.placement == placement;
  }

  Budget budget() {
    return settings.budget;
  }

  double rate() {
    return settings.rate;
  }

  List<Notification> sample() {
    return settings.sample;
  }

  /** Returns these settings in the form that a table's works take. */
  MergePlan plan(Schema schema) {
    return new MergePlan(
        site(), rule(schema), settings.rate, settings.lazyRate, settings.sample, settings.learns);
  }

  private MergePlan.Site site() {
    if (!settings.merges) {
      return MergePlan.Site.NOWHERE;
    }
    return switch (settings.placement) {
      case AGGREGATE -> MergePlan.Site.AGGREGATE;
      case ROOT -> MergePlan.Site.ROOT;
      case LOCAL -> MergePlan.Site.LOCAL;
    };
  }

  Rule rule(Schema schema) {
    return settings.rule == null
        ? new PerfectRule(Internals.declarationsOf(schema))
        : new UsersRule(settings.rule::keys, settings.rule::merge);
  }
}
