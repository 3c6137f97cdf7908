package io.canopy.cli.browse;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.canopy.cli.option.EventFeed;
import io.canopy.cli.option.EventOptions;
import io.canopy.cli.option.FilterOptions;
import io.canopy.cli.option.LimitOptions;
import io.canopy.cli.option.MergeOptions;
import io.canopy.cli.option.MergeOptions.Mode;
import io.canopy.cli.terminal.BadInputException;
import io.canopy.cli.terminal.Progress;
import io.canopy.cli.terminal.Terminal;
import io.canopy.cli.terminal.Wording;
import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.filter.Schema;
import io.canopy.format.NamedFilter;
import io.canopy.routing.Budget;
import io.canopy.routing.Merging;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IDefaultValueProvider;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "browse",
    description = {
      "Draws the structures, the forwards sets and the mergers, in one HTML page.",
      "A name such as east/alice puts a filter on the neighbour east. Merging is perfect by default."
    },
    footer = "%nExample:%n  canopy browse docs/examples/zones.txt -o zones.html",
    defaultValueProvider = BrowseCommand.OptionalFilters.class)
public final class BrowseCommand implements Callable<Integer> {
  @Option(
      names = "-o",
      required = true,
      paramLabel = "PAGE.html",
      description = "The page to write.")
  private Path output = Path.of("");

  @Option(
      names = "--sample",
      paramLabel = "EVENTS",
      description = "Typical events, which are counted, and which steer imperfect merging.")
  private @Nullable String sampleFile;

  @Option(
      names = "--generate",
      paramLabel = "N",
      converter = LimitOptions.Positive.class,
      description = "In place of FILTERS, so many random filters in the paper's model.")
  private @Nullable Integer generated;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Varies the generated filters (default: ${DEFAULT-VALUE}).")
  private long seed = 1;

  @Mixin private MergeOptions merge = new MergeOptions(Mode.PERFECT);

  @Option(
      names = "--max-filters",
      paramLabel = "K",
      converter = LimitOptions.Positive.class,
      description = "Most filters that each neighbour holds.")
  private @Nullable Integer maxFilters;

  @Option(
      names = "--steps",
      paramLabel = "N",
      converter = LimitOptions.Positive.class,
      description = "Steps in which to add the filters (default: one each, up to 1,000 filters).")
  private @Nullable Integer steps;

  @Option(
      names = "--patience",
      paramLabel = "SECONDS",
      converter = LimitOptions.Positive.class,
      description = "Leaves out a structure that takes longer (default: ${DEFAULT-VALUE}).")
  private int patience = 60;

  @Mixin private FilterOptions options = new FilterOptions();
  @Mixin private EventOptions events = new EventOptions();
  @Spec private CommandSpec spec = CommandSpec.create();

  private final Terminal terminal;
  private final EventFeed feed;

  /** Makes the filter file optional, which the other commands cannot do without. */
  static final class OptionalFilters implements IDefaultValueProvider {
    @Override
    public @Nullable String defaultValue(ArgSpec argument) {
      return argument.isPositional() ? "" : null;
    }
  }

  public BrowseCommand(Terminal terminal) {
    this.terminal = terminal;
    this.feed = new EventFeed(terminal);
  }

  @Override
  public Integer call() throws BadInputException, IOException {
    checkUsage();
    PageScenario scenario = readScenario();
    try (Progress progress = terminal.progress("Running the tables", Page.work(scenario))) {
      PageFile file = PageFile.at(output);
      Page page = Page.of(scenario, progress::advance);
      file.write(page.html().getBytes(UTF_8));
      page.notes().forEach(note -> terminal.tell("note: " + note));
    } catch (IOException failure) {
      throw new IOException("cannot write " + output + ": " + failure.getMessage(), failure);
    }
    terminal.finish(
        "%s%s: wrote %s%s"
            .formatted(
                Wording.count(scenario.filters().size(), "filter"),
                sampleFile == null ? "" : ", " + Wording.count(feed.goodEvents(), "event"),
                output,
                feed.describeFaults()));
    return feed.exitStatus();
  }

  private void checkUsage() throws IOException {
    String schemaFile = spec.findOption("--schema").getValue();
    List<String> inputs =
        Stream.of(options.file(), sampleFile, schemaFile).filter(Objects::nonNull).toList();
    refuseIf(
        options.file().isEmpty() == (generated == null),
        "give FILTERS or --generate, and not both");
    refuseIf(
        generated != null && schemaFile != null, "generated filters have a schema of their own");
    refuseIf(
        inputs.stream().filter(Terminal.STANDARD_INPUT::equals).count() > 1,
        "standard input can hold only one of the files");
    refuseIf(output.toString().equals("-"), "-o takes the name of a file");
    for (String input : inputs) {
      refuseIf(
          new File(input).isFile()
              && Files.exists(output)
              && Files.isSameFile(Path.of(input), output),
          "-o would overwrite the input " + input);
    }
  }

  private void refuseIf(boolean wrong, String reason) {
    if (wrong) {
      throw new ParameterException(spec.commandLine(), reason);
    }
  }

  private PageScenario readScenario() throws IOException, BadInputException {
    Merging merging =
        merge.merging(maxFilters == null ? Budget.UNLIMITED : Budget.ofFilters(maxFilters));
    Schema schema = generated == null ? options.readSchema(terminal) : GeneratedFilters.SCHEMA;
    List<String> written = new ArrayList<>();
    options.onText(written::add);
    List<NamedFilter> filters =
        generated == null
            ? options.readValid(terminal, schema)
            : GeneratedFilters.of(generated, seed);
    List<Notification> sample =
        sampleFile == null
            ? List.of()
            : readSample(sampleFile, schema, filters.stream().map(NamedFilter::filter).toList());
    return new PageScenario(
        generated == null ? new File(Wording.file(options.file())).getName() : "Generated filters",
        filters,
        written,
        schema,
        merging.withSample(sample),
        mergingInWords(),
        sample,
        steps,
        Duration.ofSeconds(patience));
  }

  private String mergingInWords() {
    String mode = merge.mode() == Mode.NONE ? "no" : merge.mode().name().toLowerCase(Locale.ROOT);
    return maxFilters == null
        ? mode + " merging"
        : "merging to a budget of " + Wording.count(maxFilters, "filter");
  }

  private List<Notification> readSample(String file, Schema schema, List<Filter> wanted)
      throws IOException, BadInputException {
    return feed.readSample(events.files(options.limits()).schema(schema), file, wanted);
  }
}
