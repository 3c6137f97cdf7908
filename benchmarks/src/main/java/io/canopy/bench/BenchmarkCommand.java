package io.canopy.bench;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Stopwatch;
import io.canopy.bench.report.Report;
import io.canopy.bench.section.Section;
import io.canopy.bench.section.Settings;
import io.canopy.bench.section.Trials;
import io.canopy.bench.thin.Trace;
import io.canopy.bench.workload.Workloads;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs the chosen sections, and writes the report after each. */
@Command(
    name = "benchmark",
    sortOptions = false,
    usageHelpWidth = 100,
    description = {
      "Measures Canopy beside its peers, and writes report.md, CSV files and plots.",
      "With no options it runs the quick edition. 'benchmark jmh -h' shows JMH's own options."
    })
public final class BenchmarkCommand implements Callable<Integer> {
  @Option(
      names = {"-s", "--sections"},
      split = ",",
      paramLabel = "SECTION",
      description =
          "matching, awkward, shapes, threads, table, million, paper (the default is these seven), scaling, structures, embedding, merging, broker, bus, kafka, failover, thinning.")
  private List<Section> sections = new ArrayList<>();

  @Option(
      names = {"-w", "--workloads"},
      split = ",",
      paramLabel = "NAME",
      description =
          "In place of each section's own choice: alerts, geo, targeting, logs, cloud, tenants, topics, dense, sorted, chain, hot, negations, wide, lists, broad, or a shape such as two-tags.")
  private List<String> workloads = new ArrayList<>();

  @Option(
      names = "--filters",
      paramLabel = "FILE",
      description = "Your own filter file, with --events. The default section is then matching.")
  private @Nullable Path filters;

  @Option(
      names = "--events",
      paramLabel = "FILE",
      description = "Your own events, one JSON object a line.")
  private @Nullable Path events;

  @Option(
      names = "--trace",
      paramLabel = "FILE",
      description =
          "Your own CSV in place of the synthetic trace. The default section is then thinning.")
  private String trace = Trace.SYNTHETIC;

  @Option(
      names = "--columns",
      paramLabel = "NAMES",
      description =
          "The columns of that file to thin, with commas. Default: those that rise and fall.")
  private String columns = Trace.ANY_COLUMNS;

  @Option(
      names = "--seconds",
      description =
          "How long a trial is measured, after 1.5 times that of warm-up. Default: ${DEFAULT-VALUE}.")
  private double seconds = 1;

  @Option(
      names = "--scale",
      description = "A factor on every number of filters. The targets are set for 1.")
  private double scale = 1;

  @Option(
      names = "--forks",
      description =
          "JVMs for each trial. Default: ${DEFAULT-VALUE}. With 0, times are not to be trusted.")
  private int forks = 1;

  @Option(
      names = "--jvm",
      paramLabel = "OPTION",
      description = "An option for those JVMs, as in --jvm=-Xmx12g. May be repeated.")
  private List<String> jvmOptions = new ArrayList<>();

  @Option(
      names = "--out",
      paramLabel = "DIRECTORY",
      description = "Where to write. Default: benchmarks/target/report.")
  private Path out = Path.of(System.getProperty("canopy.report", "benchmarks/target/report"));

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  private final PrintWriter terminal;

  private BenchmarkCommand(PrintWriter terminal) {
    this.terminal = terminal;
  }

  /** Exits with 0 if all was measured or left out, whether or not the targets were met. */
  public static void main(String[] arguments) {
    System.exit(run(new PrintWriter(System.out, true, Charset.defaultCharset()), arguments));
  }

  static int run(PrintWriter terminal, String... arguments) {
    return new CommandLine(new BenchmarkCommand(terminal))
        .setCaseInsensitiveEnumValuesAllowed(true)
        .execute(arguments);
  }

  @Override
  public Integer call() throws IOException {
    Settings settings;
    try {
      settings = settings();
    } catch (IllegalArgumentException | UncheckedIOException e) {
      terminal.println("benchmark: " + e.getMessage());
      return CommandLine.ExitCode.USAGE;
    }
    List<Section> chosen = sections.isEmpty() ? defaultSections() : sections;
    Report report = new Report(out, conditions());
    Stopwatch clock = Stopwatch.createStarted();
    Consumer<String> progress =
        line ->
            terminal.printf(
                "%2d:%02d %s%n",
                clock.elapsed().toMinutes(), clock.elapsed().toSecondsPart(), line);
    Trials trials = new Trials(settings, report, line -> progress.accept("  " + line));
    Path page = report.write();
    for (int i = 0; i < chosen.size(); i++) {
      Section section = chosen.get(i);
      progress.accept(
          section.name().toLowerCase(Locale.ROOT)
              + ", section "
              + (i + 1)
              + " of "
              + chosen.size());
      try {
        section.run(trials);
      } finally {
        report.write();
      }
    }
    terminal.println(report.tables());
    progress.accept("wrote " + page);
    return CommandLine.ExitCode.OK;
  }

  private List<Section> defaultSections() {
    if (filters != null) {
      return List.of(Section.MATCHING);
    }
    return trace.equals(Trace.SYNTHETIC) ? Section.QUICK : List.of(Section.THINNING);
  }

  private Settings settings() {
    checkArgument(seconds >= 0.001, "--seconds must be at least 0.001");
    checkArgument(scale > 0, "--scale must be above 0");
    checkArgument(forks >= 0, "--forks must not be negative");
    checkArgument((filters == null) == (events == null), "--filters and --events go together");
    List<String> names = new ArrayList<>(workloads);
    if (filters != null && events != null) {
      names.add(Workloads.nameOf(filters, events));
    }
    // A bad name or file should fail now, and not minutes into the run.
    names.forEach(name -> Workloads.named(name, 1));
    return new Settings(
        names,
        Duration.ofNanos((long) (seconds * 1e9)),
        scale,
        forks,
        jvmOptions,
        Trace.of(trace, columns));
  }

  private String conditions() {
    return String.format(
        Locale.ROOT,
        "%s %s on %s %s, %d processors. Seconds a trial: %s. Forks: %d. JVM options: %s. Scale: %s%s.",
        System.getProperty("java.vm.name"),
        Runtime.version(),
        System.getProperty("os.name"),
        System.getProperty("os.arch"),
        Runtime.getRuntime().availableProcessors(),
        seconds,
        forks,
        jvmOptions.isEmpty() ? "the defaults" : String.join(" ", jvmOptions),
        scale,
        scale == 1 ? "" : ", **which the targets are not set for**");
  }
}
