package io.canopy.routing.thin;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import io.canopy.filter.Notification;
import io.canopy.routing.thin.defaults.UsualBatch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Thins one stream for a group of applications, so that they share tuples. It holds a batch of
 * tuples back, and then returns those to send. It does no I/O and starts no thread.
 *
 * <pre>{@code
 * ThinningGroup<String, Message> group =
 *     ThinningGroup.builder().latency(Duration.ofMillis(50), System::nanoTime).build();
 * group.join("chart", Specification.parse("DC1(temperature, 0.5, 0.2) BY sensor"));
 * send(group.offer(tuple, message));   // for each tuple
 * send(group.flushIfDue());            // from a timer, after dueIn()
 * send(group.flush());                 // at the end
 * }</pre>
 *
 * <ul>
 *   <li><b>Everyone is served.</b> An application gets what its {@link Specification} promises, in
 *       the batch of the reference point.
 *   <li><b>In order.</b> Tuples are sent in the order in which they were offered, each at most
 *       once.
 *   <li><b>Never worse.</b> No batch sends more tuples than {@link Strategy#SELF_INTERESTED} would.
 *   <li><b>Bounded.</b> Memory is linear in the applications times the batch, plus a little for
 *       each key, whatever the signal does.
 * </ul>
 *
 * <p>A tuple takes time linear in the number of applications. A group is for one thread at a time:
 * to keep the order, send what a call returns before you make the next.
 *
 * @param <A> the key of an application
 * @param <P> what the caller wants back with a tuple, such as its message or its number
 */
public final class ThinningGroup<A, P> {
  private final Strategy strategy;
  private final int batch;
  private final int maxKeys;
  private final long latencyNanos;
  private final @Nullable LongSupplier clock;

  private final Map<A, ApplicationState> byName = new HashMap<>();

  // Both in the order of joining.
  private final List<A> names = new ArrayList<>();
  private final List<ApplicationState> applications = new ArrayList<>();

  private final List<P> payloads = new ArrayList<>();
  private long heldSince;
  private long joins;
  private long batches;

  private ThinningGroup(Builder builder) {
    this.strategy = builder.strategy;
    this.batch = builder.batch;
    this.maxKeys = builder.maxKeys;
    this.latencyNanos = builder.latencyNanos;
    this.clock = builder.clock;
  }

  /** Starts with {@link Strategy#FEWEST}, batches of 100, 100,000 keys and no bound on latency. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Adds an application, whose stream begins with the next tuple.
   *
   * @throws IllegalArgumentException if it is in the group already
   */
  public void join(A application, Specification specification) {
    checkArgument(
        !byName.containsKey(requireNonNull(application)),
        "%s is in the group already",
        application);
    ApplicationState joined = new ApplicationState(specification, ++joins, strategy, maxKeys);
    byName.put(application, joined);
    names.add(application);
    applications.add(joined);
  }

  /**
   * Removes an application, and tells whether it was in the group. It gets nothing of the batch
   * that is held, so {@link #flush} first if it should. Takes time linear in the group.
   */
  public boolean leave(A application) {
    ApplicationState left = byName.remove(application);
    if (left == null) {
      return false;
    }
    int index = applications.indexOf(left);
    applications.remove(index);
    names.remove(index);
    if (applications.isEmpty()) {
      payloads.clear();
    }
    return true;
  }

  /** Returns a read-only view of the applications, in no order. */
  public Set<A> applications() {
    return Collections.unmodifiableSet(byName.keySet());
  }

  /**
   * Takes the next tuple of the stream. Returns what to send if the batch is now full or due, and
   * else nothing. The tuple is read at once, and only a membership function keeps it.
   */
  public List<Delivery<A, P>> offer(Notification tuple, P payload) {
    requireNonNull(tuple);
    requireNonNull(payload);
    if (applications.isEmpty()) {
      return List.of();
    }
    int position = payloads.size();
    if (position == 0 && clock != null) {
      heldSince = clock.getAsLong();
    }
    payloads.add(payload);
    for (int i = 0; i < applications.size(); i++) {
      applications.get(i).offer(tuple, position);
    }
    return payloads.size() == batch ? flush() : flushIfDue();
  }

  /** Returns how many tuples are held back, which is fewer than a batch. */
  public int held() {
    return payloads.size();
  }

  /**
   * Returns how long it is until {@link #flushIfDue} must be called, or zero if it is late. Empty
   * if no tuple is held, or there is no bound on latency. Only an {@link #offer} to an empty batch
   * sets a new time, so one timer for each batch is enough.
   */
  public Optional<Duration> dueIn() {
    return clock == null || payloads.isEmpty()
        ? Optional.empty()
        : Optional.of(Duration.ofNanos(Math.max(0, nanosLeft(clock))));
  }

  /** Flushes if the oldest tuple has been held for the latency, and else returns nothing. */
  public List<Delivery<A, P>> flushIfDue() {
    return clock != null && nanosLeft(clock) <= 0 ? flush() : List.of();
  }

  private long nanosLeft(LongSupplier nanoTime) {
    return latencyNanos - Math.max(0, nanoTime.getAsLong() - heldSince);
  }

  /**
   * Ends the batch, and returns what to send, in order. Every application is then owed nothing. The
   * stream may go on, from the same reference points.
   */
  public List<Delivery<A, P>> flush() {
    if (payloads.isEmpty()) {
      return List.of();
    }
    List<Delivery<A, P>> deliveries =
        new Decision(applications, payloads.size(), batches++)
            .by(strategy)
            .deliveries(payloads, names);
    payloads.clear();
    applications.forEach(application -> application.sets.clear());
    return deliveries;
  }

  /**
   * Returns how many tuples an application selected but had to skip, as if they were not in its
   * stream: a value, key or time was missing or unreadable, or a function of its own threw an
   * exception, of which the first is logged.
   *
   * @throws IllegalArgumentException if it is not in the group
   */
  public long skipped(A application) {
    ApplicationState member = byName.get(application);
    if (member == null) {
      throw new IllegalArgumentException(application + " is not in the group");
    }
    return member.skipped();
  }

  /** The settings of a group. Each changes this builder, which may build any number of groups. */
  public static final class Builder {
    private Strategy strategy = Strategy.FEWEST;
    private int batch = UsualBatch.TUPLES;
    private int maxKeys = 100_000;
    private long latencyNanos;
    private @Nullable LongSupplier clock;

    private Builder() {}

    /** Sets how tuples are picked. */
    public Builder strategy(Strategy strategy) {
      this.strategy = requireNonNull(strategy);
      return this;
    }

    /** Sets the most tuples in a batch, at least 1. A larger one shares more, and delays more. */
    public Builder batch(int tuples) {
      checkArgument(tuples > 0, "a batch must hold at least 1 tuple, not %s", tuples);
      this.batch = tuples;
      return this;
    }

    /**
     * Also ends a batch when its first tuple has been held this long. Each offer checks that, and
     * for a stream that pauses the caller does, with {@link ThinningGroup#flushIfDue}.
     *
     * @param nanoTime a clock such as {@code System::nanoTime}, of which only differences count
     */
    public Builder latency(Duration latency, LongSupplier nanoTime) {
      checkArgument(!latency.isNegative(), "the latency must not be negative: %s", latency);
      this.clock = requireNonNull(nanoTime);
      this.latencyNanos = TimeUnit.NANOSECONDS.convert(latency);
      return this;
    }

    /**
     * Sets how many values of its {@linkplain Specification#by key} each application remembers.
     * Past that it forgets the one seen longest ago, which starts as a new stream if it returns.
     */
    public Builder maxKeys(int keys) {
      checkArgument(keys > 0, "an application must remember at least 1 key, not %s", keys);
      this.maxKeys = keys;
      return this;
    }

    /** Returns a group with no applications. */
    public <A, P> ThinningGroup<A, P> build() {
      return new ThinningGroup<>(this);
    }
  }
}
