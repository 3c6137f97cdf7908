package io.canopy.bench.jmh;

import io.canopy.filter.Filter;
import io.canopy.routing.RoutingTable;
import java.util.function.Supplier;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/**
 * A subscriber to everything visits the default table, and so covers and then uncovers all other
 * filters. An ordinary change follows each step, to show any work that the step has put off.
 */
public class MatchAllBenchmark extends Defaults {
  /** Not a name that a filter file can give to a filter without quoting it. */
  private static final String VISITOR = "the visitor: everything";

  private final RoutingTable<String> table = RoutingTable.<String>builder().build();
  private Window window;

  /** The time of each step, over so many visits. */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.EVENTS)
  public static class Steps {
    public long joinNanos;
    public long afterJoinNanos;
    public long leaveNanos;
    public long afterLeaveNanos;
    public long visits;
  }

  @Setup
  public void load() {
    table.connect(TableBenchmark.NEIGHBOUR);
    window = new Window(workload, filters, Window.of(table));
  }

  @Benchmark
  public void visit(Steps steps, Blackhole sink) {
    steps.joinNanos += time(() -> table.subscribe(VISITOR, Filter.all()), sink);
    steps.afterJoinNanos += time(window::removeOldest, sink);
    steps.leaveNanos += time(() -> table.unsubscribe(VISITOR, Filter.all()), sink);
    steps.afterLeaveNanos += time(window::addNext, sink);
    steps.visits++;
  }

  private static long time(Supplier<Object> change, Blackhole sink) {
    long start = System.nanoTime();
    sink.consume(change.get());
    return System.nanoTime() - start;
  }
}
