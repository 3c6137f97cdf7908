package io.canopy.bench.thin;

import io.canopy.filter.Notification;
import io.canopy.routing.thin.Specification;
import io.canopy.routing.thin.Strategy;
import io.canopy.routing.thin.ThinningGroup;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/**
 * The cost of a group, from ready events to the labelled output. An operation is one pass over the
 * tuples with a strategy, and a self-interested one. They take turns, because a machine's speed
 * drifts by more than they differ.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(
    value = 1,
    jvmArgsPrepend = {"-Xms512m", "-Xmn128m", "-XX:+AlwaysPreTouch"})
public class ThinningBenchmark {
  /** The workload of DC1 filters with random deltas. */
  public static final String RANDOM = "random";

  /** Followed by a number, the workload of a row of the paper's Table 2. */
  public static final String GROUP = "group";

  /** How many rows that table has. */
  public static final int GROUPS = PaperGroups.IN_TABLE;

  private static final int MOST_TUPLES = 8192;
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  @Param({GROUP + 3})
  public String workload;

  /** The size of a random group. */
  @Param("3")
  public int filters;

  @Param("FEWEST")
  public Strategy strategy;

  @Param("100")
  public int batch;

  @Param(Trace.SYNTHETIC)
  public String trace;

  @Param(Trace.ANY_COLUMNS)
  public String columns;

  private List<Notification> tuples;
  private ThinningGroup<Integer, Notification> sharing;
  private ThinningGroup<Integer, Notification> alone;

  /** The thread's processor time on each side, and the tuples that each has taken. */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.EVENTS)
  public static class Totals {
    public long sharingNanos;
    public long aloneNanos;
    public long tuples;
  }

  @Setup
  public void load() {
    Trace readings = Trace.of(trace, columns);
    PaperGroups groups = new PaperGroups(readings, 1);
    List<Specification> specifications =
        workload.equals(RANDOM)
            ? groups.ofSize(filters, 0)
            : groups.inTable(Integer.parseInt(workload.substring(GROUP.length())));
    tuples = readings.tuples().stream().limit(MOST_TUPLES).toList();
    sharing = PaperGroups.start(specifications, strategy, batch);
    alone = PaperGroups.start(specifications, Strategy.SELF_INTERESTED, batch);
  }

  @Benchmark
  public void inTurns(Totals totals, Blackhole output) {
    totals.sharingNanos += pass(sharing, output);
    totals.aloneNanos += pass(alone, output);
    totals.tuples += tuples.size();
  }

  private long pass(ThinningGroup<Integer, Notification> group, Blackhole output) {
    long start = THREADS.getCurrentThreadCpuTime();
    for (Notification tuple : tuples) {
      output.consume(group.offer(tuple, tuple));
    }
    return THREADS.getCurrentThreadCpuTime() - start;
  }
}
