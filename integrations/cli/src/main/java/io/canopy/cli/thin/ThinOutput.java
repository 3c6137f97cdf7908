package io.canopy.cli.thin;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.common.base.Throwables;
import io.canopy.cli.route.RouteOutput;
import io.canopy.cli.terminal.Terminal;
import io.canopy.cli.terminal.Wording;
import io.canopy.filter.Notification;
import io.canopy.format.EventReader;
import io.canopy.routing.thin.Delivery;
import io.canopy.routing.thin.Specification;
import io.canopy.routing.thin.ThinningGroup;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import org.jspecify.annotations.Nullable;

/**
 * Passes events through a group, and prints those that it sends. While the command waits for input,
 * an alarm on another thread prints a batch that is due.
 */
final class ThinOutput {
  private final Terminal terminal;
  private final RouteOutput output;
  private final ThinningGroup<Integer, Tuple> group;
  private final ScheduledExecutorService alarm =
      Executors.newSingleThreadScheduledExecutor(this::alarmThread);
  private boolean alarmIsSet;
  private volatile @Nullable Throwable failureOfAlarm;
  private long tuples;
  private long deliveries;

  private record Tuple(long number, RouteOutput.Original original) {}

  /** An application is known by its position among the specifications. */
  ThinOutput(
      Terminal terminal,
      RouteOutput output,
      ThinningGroup.Builder settings,
      Collection<Specification> specifications) {
    this.terminal = terminal;
    this.output = output;
    this.group = settings.build();
    specifications.forEach(each -> group.join(group.applications().size(), each));
  }

  synchronized void offer(long number, Notification event, EventReader source) throws IOException {
    print(group.offer(event, new Tuple(number, output.keep(source))));
    setAlarm();
  }

  synchronized long skipped(int application) {
    return group.skipped(application);
  }

  /** Prints all that is still held, and returns what was sent, in words. */
  synchronized String finish() throws IOException {
    alarm.shutdownNow();
    print(group.flush());
    output.finish();
    terminal.flush();
    return "%s sent, %s in all"
        .formatted(
            Wording.count(tuples, "tuple"), Wording.count(deliveries, "delivery", "deliveries"));
  }

  private void setAlarm() {
    Optional<Duration> wait = alarmIsSet ? Optional.empty() : group.dueIn();
    if (wait.isPresent()) {
      alarmIsSet = true;
      Future<?> unused = alarm.schedule(this::wake, wait.get().toNanos(), NANOSECONDS);
    }
  }

  /** Memory may also run out while the thread waits, which is for the command to report. */
  private Thread alarmThread(Runnable work) {
    Thread thread = new Thread(work, "canopy-alarm");
    thread.setDaemon(true);
    thread.setUncaughtExceptionHandler((unused, failure) -> failureOfAlarm = failure);
    return thread;
  }

  private synchronized void wake() {
    alarmIsSet = false;
    try {
      print(group.flushIfDue());
      terminal.flush();
      setAlarm();
    } catch (IOException | RuntimeException | Error failure) {
      // Its thread would drop this, and the command would end well without the batch.
      failureOfAlarm = failure;
    }
  }

  private void print(List<Delivery<Integer, Tuple>> sent) throws IOException {
    Throwable failure = failureOfAlarm;
    if (failure != null) {
      Throwables.throwIfUnchecked(failure);
      throw (IOException) failure;
    }
    for (Delivery<Integer, Tuple> each : sent) {
      tuples++;
      deliveries += each.applications().size();
      Tuple tuple = each.payload();
      output.matched(tuple.number(), tuple.original(), new IntArrayList(each.applications()));
    }
  }
}
