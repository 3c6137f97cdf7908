package io.canopy.bench.section;

import com.google.common.collect.ImmutableMap;
import io.canopy.bench.engine.Contender;
import io.canopy.bench.jmh.EngineBenchmark;
import io.canopy.bench.jmh.IndexBenchmark;
import io.canopy.bench.jmh.MatchAllBenchmark;
import io.canopy.bench.jmh.ParsingBenchmark;
import io.canopy.bench.jmh.TableBenchmark;
import io.canopy.bench.jmh.TailBenchmark;
import io.canopy.bench.jmh.ThreadsBenchmark;
import io.canopy.bench.workload.Workloads;
import io.canopy.routing.Structure;
import java.util.Map;

/**
 * One JMH benchmark with one value for each parameter.
 *
 * @param variant the parameters beside the workload and the number of filters
 */
record Trial(
    Class<?> benchmark, String method, String workload, int filters, Map<String, String> variant) {
  static final Structure DEFAULT_STRUCTURE = Structure.FOREST;

  /** Lets compiling end before the measurement, where it would show as slow matches. */
  private static final int WARMUPS_ON_BUSY_CORES = 6;

  static Trial engine(Contender contender, String workload, int filters) {
    boolean changes =
        Targets.ADD_OVER_RULER.containsKey(workload)
            && (contender == Contender.CANOPY || contender == Contender.RULER);
    return new Trial(
        EngineBenchmark.class,
        "match",
        workload,
        filters,
        changes
            ? ImmutableMap.of("contender", contender.name(), "changes", "true")
            : Map.of("contender", contender.name()));
  }

  static Trial index(String method, String workload, int filters) {
    return new Trial(IndexBenchmark.class, method, workload, filters, Map.of());
  }

  static Trial table(
      String method, String workload, int filters, Structure structure, boolean merging) {
    return new Trial(
        TableBenchmark.class,
        method,
        workload,
        filters,
        ImmutableMap.of("structure", structure.name(), "merging", Boolean.toString(merging)));
  }

  /** Returns the trial of a change in the default table. */
  static Trial churn(String workload, int filters) {
    return table("churn", workload, filters, DEFAULT_STRUCTURE, /* merging= */ false);
  }

  static Trial matchAll(String workload, int filters) {
    return new Trial(MatchAllBenchmark.class, "visit", workload, filters, Map.of());
  }

  static Trial parsing(String workload, int filters) {
    return new Trial(ParsingBenchmark.class, "tokenise", workload, filters, Map.of());
  }

  static Trial twoThreads(String workload, int filters) {
    return new Trial(ThreadsBenchmark.class, "inTurns", workload, filters, Map.of());
  }

  static Trial tail(String workload, int filters) {
    return new Trial(TailBenchmark.class, "besideWriter", workload, filters, Map.of());
  }

  /** Returns the threads that JMH runs it on. */
  int threads() {
    return benchmark == TailBenchmark.class ? 2 : 1;
  }

  /**
   * Returns how many times the usual warm-up it needs. When the benchmark keeps both cores busy,
   * the JIT gets less time.
   */
  int warmups() {
    boolean isBusy = benchmark == TailBenchmark.class || benchmark == ThreadsBenchmark.class;
    return isBusy ? WARMUPS_ON_BUSY_CORES : 1;
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder(benchmark.getSimpleName() + "." + method);
    text.append(' ').append(Workloads.label(workload)).append(' ').append(filters);
    variant.forEach((name, value) -> text.append(' ').append(name).append('=').append(value));
    return threads() == 1 ? text.toString() : text + " threads=" + threads();
  }
}
