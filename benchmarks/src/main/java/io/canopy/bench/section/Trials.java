package io.canopy.bench.section;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import io.canopy.bench.engine.LeftOutException;
import io.canopy.bench.jmh.Gauges;
import io.canopy.bench.report.Quantity;
import io.canopy.bench.report.Report;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.openjdk.jmh.util.Statistics;

/** Runs trials through JMH, each at most once, and keeps their raw results in the report. */
public final class Trials {
  private static final int WARMUP_ITERATIONS = 3;
  private static final int ITERATIONS = 5;
  private static final String ALLOCATION = "gc.alloc.rate.norm";

  private final Settings settings;
  private final Report report;
  private final Consumer<String> progress;
  private final Map<Trial, Outcome> done = new HashMap<>();

  /** Prepares to run trials, and to tell of each in a line. */
  public Trials(Settings settings, Report report, Consumer<String> progress) {
    this.settings = settings;
    this.report = report;
    this.progress = progress;
  }

  Settings settings() {
    return settings;
  }

  Report report() {
    return report;
  }

  void tell(String line) {
    progress.accept(line);
  }

  Outcome run(Trial trial) {
    return done.computeIfAbsent(trial, this::measure);
  }

  private Outcome measure(Trial trial) {
    try {
      Outcome outcome = record(trial, new Runner(options(trial).build()).runSingle());
      tell(trial + ": " + outcome.micros().in("us"));
      return outcome;
    } catch (RunnerException e) {
      Throwable cause = firstCause(e);
      if (!(cause instanceof LeftOutException)) {
        throw new IllegalStateException(trial + " failed: " + cause, e);
      }
      String reason = requireNonNull(cause.getMessage());
      report.leftOut(trial.toString(), reason);
      tell(trial + ": left out, " + reason);
      return Outcome.LEFT_OUT;
    }
  }

  /** JMH wraps what a benchmark threw, and then lists it among the suppressed. */
  private static Throwable firstCause(RunnerException failure) {
    Throwable root = Throwables.getRootCause(failure);
    return root.getSuppressed().length > 0 ? root.getSuppressed()[0] : root;
  }

  private ChainedOptionsBuilder options(Trial trial) {
    long nanos = settings.time().toNanos();
    ChainedOptionsBuilder options =
        new OptionsBuilder()
            .include(trial.benchmark().getName() + "." + trial.method() + "$")
            .param("workload", trial.workload())
            .param("filters", Integer.toString(trial.filters()))
            .threads(trial.threads())
            .forks(settings.forks())
            .jvmArgs(settings.jvmOptions().toArray(String[]::new))
            .warmupIterations(WARMUP_ITERATIONS * trial.warmups())
            .warmupTime(TimeValue.nanoseconds(nanos / 2))
            .measurementIterations(ITERATIONS)
            .measurementTime(TimeValue.nanoseconds(nanos / ITERATIONS))
            .addProfiler(GCProfiler.class)
            .addProfiler(Gauges.class)
            .shouldFailOnError(true)
            .verbosity(VerboseMode.SILENT);
    trial.variant().forEach(options::param);
    return options;
  }

  private Outcome record(Trial trial, RunResult result) {
    String name = trial.toString();
    Statistics times = result.getPrimaryResult().getStatistics();
    double median = times.getPercentile(50);
    report.measurement(name, "median", median, "us/op");
    report.measurement(name, "least", times.getMin(), "us/op");
    report.measurement(name, "greatest", times.getMax(), "us/op");
    Map<String, Quantity> secondary = new HashMap<>();
    for (String label : result.getSecondaryResults().keySet()) {
      var value = requireNonNull(result.getSecondaryResults().get(label));
      // The last iteration also holds a fixture's teardown, which the median leaves out.
      double score =
          label.equals(ALLOCATION) ? value.getStatistics().getPercentile(50) : value.getScore();
      secondary.put(label, Quantity.of(score));
      report.measurement(name, label, score, value.getScoreUnit());
    }
    return new Outcome(Quantity.of(median), secondary);
  }
}
