package io.canopy.routing.traffic;

import io.canopy.filter.Notification;
import io.canopy.filter.event.Fields;
import io.canopy.filter.event.Flattening;
import io.canopy.filter.event.Name;
import io.canopy.filter.internal.Internals;
import io.canopy.routing.merge.stage.Callbacks;
import it.unimi.dsi.fastutil.objects.Object2ObjectOpenHashMap;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Takes a sample of the events that a table routes. Routing threads {@link #observe}, and never
 * wait. They leave a few values of each event in a ring, from which the writer moves them into the
 * evidence.
 *
 * <p>An upstream sends only what the mergers let through, so the sample is blind to everything
 * else. The subscriptions therefore stay in the evidence beside it. A merger that grows into a
 * place that is busier than they suggest draws the events from there, which then show it.
 */
public final class Learner {
  /** The evidence holds the latest so many events, which is how it follows a drift. */
  private static final int REMEMBERED = 1 << 14;

  /** The writer takes events in once so many wait, and as many at a time. */
  private static final int LESSON = 512;

  /** While the ring is full of events that wait, only one in so many is looked at. */
  private static final int THINNING = 16;

  /** What is kept of one event: so many values, and so many characters of each. */
  private static final int MOST_VALUES = 64;

  private static final int LONGEST_TEXT = 256;

  private final Set<String> attributes;
  private final AtomicReferenceArray<@Nullable Fields> ring =
      new AtomicReferenceArray<>(REMEMBERED);
  private final AtomicLong written = new AtomicLong();
  private volatile long read;

  /** Whether there is an estimate to teach, which there is not until a merger may be imperfect. */
  volatile boolean listening;

  /** Whether the mergers have yet to catch up with what was taught. */
  volatile boolean unfinished;

  private record Values(Map<String, Object> byName) implements Fields {
    @Override
    public @Nullable Object apply(String key) {
      return byName.get(key);
    }

    @Override
    public Collection<String> keys() {
      return byName.keySet();
    }
  }

  /** Takes a live view of the names that the table's subscriptions read. */
  public Learner(Set<String> attributes) {
    this.attributes = attributes;
  }

  public void observe(Notification event) {
    if (listening
        && (waiting() < REMEMBERED || ThreadLocalRandom.current().nextInt(THINNING) == 0)) {
      Fields values =
          Callbacks.guarded(
              "Reading an event to learn from",
              () -> copy(Internals.fieldsOf(event)),
              new Values(Map.of()));
      ring.set((int) (written.getAndIncrement() % REMEMBERED), values);
    }
  }

  private Fields copy(Fields event) {
    Map<String, Object> values = new Object2ObjectOpenHashMap<>(4);
    boolean fewerInEvent = event.keys() != null && attributes.size() > MOST_VALUES;
    for (String name : fewerInEvent ? Flattening.names(event) : attributes) {
      Object value =
          attributes.contains(name) ? Witness.OfEvent.firstValue(Name.of(name), event) : null;
      if (value instanceof CharSequence text && text.length() > LONGEST_TEXT) {
        value = text.toString().substring(0, LONGEST_TEXT);
      }
      if (value != null && values.size() < MOST_VALUES) {
        values.put(name, value);
      }
    }
    return new Values(values);
  }

  private long waiting() {
    return written.get() - read;
  }

  /** Tells whether enough events wait to be worth learning from, or work from earlier ones does. */
  public boolean isOverdue() {
    return listening && (unfinished || waiting() >= LESSON);
  }

  /** Is told that the estimate that it taught was thrown away. It rests until there is another. */
  public void rest() {
    listening = false;
  }

  /** Moves a lesson's events, or all that wait, into the evidence, and returns how many. */
  int teach(Witnesses evidence, boolean all) {
    unfinished = false;
    if (!all && waiting() < LESSON) {
      return 0;
    }
    long end = written.get();
    long from = Math.max(read, end - REMEMBERED);
    long to = all ? end : from + LESSON;
    for (long at = from; at < to; at++) {
      Fields event = ring.getAndSet((int) (at % REMEMBERED), null);
      if (event != null) { // A thread may have taken its place in the ring, and not filled it yet.
        evidence.add(new Witness.OfEvent(event));
      }
    }
    read = to;
    evidence.keepNewest(REMEMBERED);
    return (int) (to - from);
  }
}
