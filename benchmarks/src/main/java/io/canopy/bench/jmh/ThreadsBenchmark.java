package io.canopy.bench.jmh;

import io.canopy.format.JsonEvents;
import io.canopy.routing.FilterIndex;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;

/**
 * One thread matches from JSON text, and then two do. They take short turns, so a noisy machine
 * slows both alike.
 */
public class ThreadsBenchmark extends Defaults {
  private static final long TURN = TimeUnit.MILLISECONDS.toNanos(50);

  /** Keeps the cost of reading the clock out of the measurement. */
  private static final int EVENTS_BETWEEN_CHECKS = 16;

  private final FilterIndex<String> index = FilterIndex.create();
  private final JsonEvents reader = JsonEvents.selecting(index.attributes());
  private final ExecutorService second = Executors.newSingleThreadExecutor();
  private List<String> events;

  /** The time of the turns of each kind, and the events that were matched in them. */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.EVENTS)
  public static class Turns {
    public long nanosOfOne;
    public long eventsOfOne;
    public long nanosOfTwo;
    public long eventsOfTwo;
  }

  @Setup
  public void load() {
    events = new Window(workload, filters, Window.of(index)).workload().events();
  }

  @Benchmark
  public void inTurns(Turns turns, Blackhole answers)
      throws ExecutionException, InterruptedException {
    long start = System.nanoTime();
    turns.eventsOfOne += matchUntil(start + TURN, 0, answers);
    long middle = System.nanoTime();
    // The threads start apart, so that neither warms the other's cache.
    Future<Long> other = second.submit(() -> matchUntil(middle + TURN, events.size() / 2, answers));
    turns.eventsOfTwo += matchUntil(middle + TURN, 0, answers) + other.get();
    turns.nanosOfOne += middle - start;
    turns.nanosOfTwo += System.nanoTime() - middle;
  }

  private long matchUntil(long deadline, int first, Blackhole answers) {
    long matched = 0;
    long keys = 0;
    do {
      String event = events.get((int) ((first + matched++) % events.size()));
      keys += index.match(reader.read(event)).size();
    } while (matched % EVENTS_BETWEEN_CHECKS != 0 || System.nanoTime() - deadline < 0);
    answers.consume(keys);
    return matched;
  }

  @TearDown
  public void close() {
    second.shutdown();
  }
}
