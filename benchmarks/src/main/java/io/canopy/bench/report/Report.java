package io.canopy.bench.report;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** Collects the findings of one run, and writes them to a directory. */
public final class Report {
  private final Path directory;
  private final String conditions;
  private final Table targets =
      new Table("Target", "Workload", "Measured", "Required", "Result", "From");
  private final Table conclusions =
      new Table("Conclusion", "Test", "Measured", "Holds if", "Result");
  private final Table omissions = new Table("What", "Why");
  private final Table measurements = new Table("trial", "quantity", "value", "unit");
  private final Map<String, Table> headlines = new LinkedHashMap<>();
  private final Map<String, Table> details = new LinkedHashMap<>();
  private final Map<String, Figure> figures = new LinkedHashMap<>();

  /** Starts a report that opens with a paragraph on the conditions of the run. */
  public Report(Path directory, String conditions) {
    this.directory = directory;
    this.conditions = conditions;
  }

  /**
   * Judges a measurement against a target.
   *
   * @param from the measurements that it was worked out from
   */
  public void target(String what, String workload, double value, Limit limit, String from) {
    String result = limit.admits(value) ? "met" : "**missed**";
    targets.add(what, workload, limit.print(value), limit.toString(), result, from);
  }

  /** Judges a quantity against a target, or says that it was not measured. */
  public void target(String what, String workload, Quantity quantity, Limit limit, String from) {
    if (quantity.isMeasured()) {
      target(what, workload, quantity.value().getAsDouble(), limit, from);
    } else {
      targets.add(what, workload, "none", limit.toString(), "**not measured**", from);
    }
  }

  /** Judges one of the paper's conclusions by a measurement. */
  public void conclusion(String claim, String test, double value, Limit limit) {
    conclusions.add(
        claim,
        test,
        limit.print(value),
        limit.toString(),
        limit.admits(value) ? "holds" : "**does not hold**");
  }

  /** Says that something was not measured, and why. */
  public void leftOut(String what, String why) {
    omissions.add(what, why);
  }

  /** Keeps a measurement as it was taken. */
  public void measurement(String trial, String quantity, double value, String unit) {
    measurements.add(trial, quantity, Double.toString(value), unit);
  }

  /** Returns the figure of this report that has a name, for the caller to fill. */
  public Figure figure(String name, String title, String xLabel, String yLabel) {
    return figures.computeIfAbsent(name, unused -> new Figure(name, title, xLabel, yLabel));
  }

  /** Returns a table as {@link #table} does, but one that stands before the targets. */
  public Table headline(String heading, String... columns) {
    return headlines.computeIfAbsent(heading, unused -> new Table(columns));
  }

  /** Returns the table under a heading of this report, for the caller to fill. */
  public Table table(String heading, String... columns) {
    return details.computeIfAbsent(heading, unused -> new Table(columns));
  }

  /** Returns the tables, in Markdown. */
  public String tables() {
    return parts(headlines)
        + part("Targets", targets)
        + parts(details)
        + part("Left out", omissions)
        + part("The paper's conclusions", conclusions);
  }

  private static String parts(Map<String, Table> byHeading) {
    return byHeading.entrySet().stream()
        .map(each -> part(each.getKey(), each.getValue()))
        .collect(joining());
  }

  private static String part(String heading, Table table) {
    return table.isEmpty() ? "" : "\n## " + heading + "\n\n" + table.markdown();
  }

  /** Writes all that has been found so far, and returns the path of the Markdown page. */
  public Path write() throws IOException {
    Files.createDirectories(directory);
    targets.writeCsv(directory.resolve("targets.csv"));
    measurements.writeCsv(directory.resolve("measurements.csv"));
    StringBuilder page =
        new StringBuilder("# Canopy benchmarks\n\n" + conditions + "\n" + tables());
    page.append("\n## Plots\n");
    for (Figure figure : figures.values()) {
      if (!figure.isEmpty()) {
        figure.write(directory);
        page.append("\n![")
            .append(figure.title())
            .append("](")
            .append(figure.name())
            .append(".png)\n");
      }
    }
    return Files.writeString(directory.resolve("report.md"), page);
  }
}
