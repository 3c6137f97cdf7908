package io.canopy.routing.merge.stage;

import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.routing.index.Groups;
import io.canopy.routing.index.Tree;
import io.canopy.routing.structure.Interface;
import java.util.LinkedHashSet;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The mergers of one table that are wider than they need be, and how many of the events that each
 * lets through turn out to be unwanted. Routing threads {@link #observe}, and the writer does all
 * else.
 */
public final class Watches {
  /** A rate is not judged on fewer events. */
  private static final int FEWEST_EVENTS = 20;

  private final Tree<Watch> watched = new Tree<>();
  private final Groups groups = new Groups();
  private final Queue<Watch> due = new ConcurrentLinkedQueue<>();
  private final double rate;

  public Watches(double rate) {
    this.rate = rate;
  }

  /** A merger that still holds deleted components. Compared by identity. */
  static final class Watch {
    final Filter merger;
    final Set<Conjunction> deleted = new LinkedHashSet<>();
    private final Laziness<?> stage;
    private final int group;
    private final AtomicLong passed = new AtomicLong();
    private final AtomicLong unwanted = new AtomicLong();
    private final AtomicBoolean isDue = new AtomicBoolean();

    private Watch(Filter merger, Laziness<?> stage, int group) {
      this.merger = merger;
      this.stage = stage;
      this.group = group;
    }
  }

  Watch start(Filter merger, Laziness<?> stage) {
    Watch watch = new Watch(merger, stage, groups.take());
    merger.conjunctions().forEach(each -> watched.add(each, watch, watch.group));
    watched.publish();
    return watch;
  }

  void stop(Watch watch) {
    watch.merger.conjunctions().forEach(each -> watched.remove(each, watch, watch.group));
    watched.publish();
    groups.giveBack(watch.group);
  }

  /** Counts an event that came from a neighbour against each merger that made it come. */
  public void observe(Notification event, Interface from, boolean wanted) {
    for (Watch watch : watched.match(event)) {
      if (watch.stage.hears.test(from)) {
        long passed = watch.passed.incrementAndGet();
        long unwanted = watch.unwanted.addAndGet(wanted ? 0 : 1);
        if (passed >= FEWEST_EVENTS && unwanted > rate * passed && !watch.isDue.getAndSet(true)) {
          due.add(watch);
        }
      }
    }
  }

  /** Tells whether a merger has passed the rate, and waits for the next change to be redone. */
  public boolean hasDue() {
    return !due.isEmpty();
  }

  /**
   * Tells each due merger's stage to redo it when next applied, and returns the owners of those
   * stages.
   */
  public Set<Object> takeDue() {
    Set<Object> owners = new LinkedHashSet<>(0);
    for (Watch watch; (watch = due.poll()) != null; ) {
      watch.stage.expire(watch);
      owners.add(watch.stage.owner);
    }
    return owners;
  }
}
