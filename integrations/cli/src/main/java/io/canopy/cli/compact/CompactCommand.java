package io.canopy.cli.compact;

import com.google.common.collect.Lists;
import io.canopy.cli.option.EventFeed;
import io.canopy.cli.option.EventOptions;
import io.canopy.cli.option.FilterOptions;
import io.canopy.cli.option.MergeOptions;
import io.canopy.cli.option.MergeOptions.Mode;
import io.canopy.cli.terminal.BadInputException;
import io.canopy.cli.terminal.Terminal;
import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.filter.Schema;
import io.canopy.format.NamedFilter;
import io.canopy.format.RuleSetWriter;
import io.canopy.routing.Budget;
import io.canopy.routing.Compaction;
import io.canopy.routing.Merging;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "compact",
    description = {
      "Prints the least to ask of an upstream so that no filter misses an event.",
      "Merging is perfect unless an option says otherwise, or a budget needs more."
    },
    footer = "%nExample:%n  canopy compact --max-filters 3 docs/examples/stocks.txt")
public final class CompactCommand implements Callable<Integer> {
  @Mixin private MergeOptions merge = new MergeOptions(Mode.PERFECT);
  @Mixin private BudgetOptions limits = new BudgetOptions();
  @Mixin private TargetOptions target = new TargetOptions();

  @Option(
      names = "--sample",
      paramLabel = "EVENTS",
      description = "Typical events, by which imperfect mergers are chosen and judged.")
  private @Nullable String sampleFile;

  @Option(
      names = "--previous",
      paramLabel = "FILE",
      description = "The deployed filters, of which little changes and whose names are kept.")
  private @Nullable String previousFile;

  @Mixin private FilterOptions options = new FilterOptions();
  @Mixin private EventOptions events = new EventOptions();
  @Spec private CommandSpec spec = CommandSpec.create();

  private final Terminal terminal;
  private final EventFeed feed;

  public CompactCommand(Terminal terminal) {
    this.terminal = terminal;
    this.feed = new EventFeed(terminal);
  }

  @Override
  public Integer call() throws IOException, BadInputException {
    checkStandardInputIsReadOnce();
    target.writer();
    Budget asked = limits.budget(target::length);
    Budget budget = limits.limitsLength() ? asked : target.withOwnLength(asked);
    Merging merging = merge.merging(asked);

    Schema schema = options.readSchema(terminal);
    List<NamedFilter> original = options.readValid(terminal, schema);
    target.fromPatterns(options.wereAllPatterns());
    List<NamedFilter> given = target.widen(original);
    List<Filter> wanted = filtersOf(given);
    List<NamedFilter> deployed = readDeployed();
    List<Notification> sample = readSample(schema, filtersOf(original));

    Function<Budget, Compaction> within =
        limit ->
            Compaction.with(merging.within(limit).withSample(sample))
                .withSchema(schema)
                .startingFrom(filtersOf(deployed));
    WildcardQuota quota =
        terminal.whileShowing(
            "Compacting",
            () ->
                WildcardQuota.keep(
                    within.apply(budget).compact(wanted),
                    target.writer(),
                    within.apply(budget.withMaxFilters(RuleSetWriter.MOST_WILDCARD_RULES))));
    Compaction.Result result = quota.result();
    List<NamedFilter> named = target.print(name(result.filters(), given, deployed), terminal);

    CompactSummary summary = new CompactSummary(wanted, result);
    List<String> lines = new ArrayList<>(target.warnings());
    lines.addAll(summary.warnings(merge.mode(), budget));
    lines.addAll(quota.warnings());
    lines.add(summary.sizes(target::writtenLength));
    if (previousFile != null) {
      lines.add(CompactSummary.changes(deployed, named));
    }
    if (sampleFile != null) {
      lines.add(
          CompactSummary.traffic(filtersOf(original), filtersOf(named), sample)
              + feed.describeFaults());
    }
    terminal.finish(String.join(System.lineSeparator(), lines));
    return feed.exitStatus();
  }

  private static List<Filter> filtersOf(List<NamedFilter> named) {
    return Lists.transform(named, NamedFilter::filter);
  }

  private void checkStandardInputIsReadOnce() {
    Stream<@Nullable String> files = Stream.of(options.file(), sampleFile, previousFile);
    if (files.filter(Terminal.STANDARD_INPUT::equals).count() > 1) {
      throw new ParameterException(
          spec.commandLine(), "standard input can hold only one of the files");
    }
  }

  /** What is deployed may be older than the schema, so it is not held to it. */
  private List<NamedFilter> readDeployed() throws BadInputException {
    if (previousFile == null) {
      return List.of();
    }
    return options.readValid(terminal, Schema.NONE, previousFile).stream()
        .map(old -> new NamedFilter(old.name(), target.writer().meaningOf(old.filter())))
        .toList();
  }

  private List<Notification> readSample(Schema schema, List<Filter> wanted)
      throws IOException, BadInputException {
    return sampleFile == null
        ? List.of()
        : feed.readSample(events.files(options.limits()).schema(schema), sampleFile, wanted);
  }

  private List<NamedFilter> name(
      List<Filter> compacted, List<NamedFilter> given, List<NamedFilter> deployed) {
    DeployedNames inherited = new DeployedNames(deployed, compacted, limits.maxFilters());
    List<NamedFilter> named = new ArrayList<>(inherited.named());
    named.addAll(CoverNames.name(inherited.unnamed(), given, inherited.named()));
    return named;
  }
}
