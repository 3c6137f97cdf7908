package io.canopy.cli;

import io.canopy.cli.browse.BrowseCommand;
import io.canopy.cli.compact.CompactCommand;
import io.canopy.cli.inspect.CheckCommand;
import io.canopy.cli.inspect.CompareCommand;
import io.canopy.cli.inspect.ExplainCommand;
import io.canopy.cli.route.RouteCommand;
import io.canopy.cli.simulate.SimulateCommand;
import io.canopy.cli.stomp.PublishCommand;
import io.canopy.cli.stomp.ServeCommand;
import io.canopy.cli.stomp.SubscribeCommand;
import io.canopy.cli.terminal.BadInputException;
import io.canopy.cli.terminal.Terminal;
import io.canopy.cli.thin.ThinCommand;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point, which turns every way of ending into a message and an exit status. */
@Command(
    name = "canopy",
    description = "Matches events against filters, and finds the filters that cover the others.",
    footer =
        "%n'./canopy kafka' routes on Kafka Streams, from a jar of its own.%n%nExample:%n  canopy route docs/examples/alerts.txt docs/examples/readings.jsonl",
    mixinStandardHelpOptions = true,
    abbreviateSynopsis = true,
    sortOptions = false,
    usageHelpWidth = 100,
    scope = ScopeType.INHERIT)
public final class Canopy {

  private Canopy() {}

  /** Runs one command and exits. */
  public static void main(String[] arguments) {
    System.exit(run(Terminal.ofProcess(), arguments));
  }

  private static String outOfMemory() {
    long megabytes = Runtime.getRuntime().maxMemory() >> 20;
    return "canopy: out of memory with a heap of %s MB; allow more, as with JAVA_OPTS=-Xmx%sg"
        .formatted(megabytes, 2 * megabytes / 1024 + 1);
  }

  static int run(Terminal terminal, String... arguments) {
    try {
      // A PrintWriter would hide a failure to write the help.
      StringWriter help = new StringWriter();
      int status = commandLine(terminal).setOut(new PrintWriter(help)).execute(arguments);
      if (!help.toString().isEmpty()) {
        terminal.print(help.toString().stripTrailing());
        terminal.flush();
      }
      return status;
    } catch (Terminal.OutputException failure) {
      return explain(failure, terminal);
    } catch (OutOfMemoryError exhausted) {
      terminal.tell(outOfMemory());
    } catch (StackOverflowError exhausted) {
      terminal.tell("canopy: out of stack; lower --max-depth, or set JAVA_OPTS=-Xss1g");
    }
    return Terminal.FAILED;
  }

  private static CommandLine commandLine(Terminal terminal) {
    CommandLine line = new CommandLine(new Canopy());
    String version = Canopy.class.getPackage().getImplementationVersion();
    line.getCommandSpec().version("canopy " + Objects.toString(version, "(not packaged)"));
    return line.addSubcommand(new RouteCommand(terminal))
        .addSubcommand(new CompactCommand(terminal))
        .addSubcommand(new CheckCommand(terminal))
        .addSubcommand(new CompareCommand(terminal))
        .addSubcommand(new ExplainCommand(terminal))
        .addSubcommand(new SimulateCommand(terminal))
        .addSubcommand(new BrowseCommand(terminal))
        .addSubcommand(new ThinCommand(terminal))
        .addSubcommand(new ServeCommand(terminal))
        .addSubcommand(new PublishCommand(terminal))
        .addSubcommand(new SubscribeCommand(terminal))
        .registerConverter(Charset.class, Canopy::charset)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setErr(terminal.errorWriter())
        .setParameterExceptionHandler((mistake, unused) -> explainUsage(mistake))
        .setExecutionExceptionHandler(
            (failure, unused, parsed) -> {
              if (failure instanceof BadInputException || failure instanceof IOException) {
                return explain(failure, terminal);
              }
              // A fault of Canopy's own, for which the stack trace is the best report.
              throw failure;
            });
  }

  private static Charset charset(String name) {
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException unknown) {
      throw new TypeConversionException(
          "'" + name + "' is no encoding; some are UTF-8, UTF-16LE and windows-1252");
    }
  }

  private static int explainUsage(ParameterException mistake) {
    CommandLine command = mistake.getCommandLine();
    command.getErr().println("canopy: " + mistake.getMessage());
    UnmatchedArgumentException.printSuggestions(mistake, command.getErr());
    command.getErr().println("See " + command.getCommandSpec().qualifiedName() + " --help");
    return ExitCode.USAGE;
  }

  private static int explain(Exception failure, Terminal terminal) {
    if (failure instanceof Terminal.OutputException output && output.isClosedPipe()) {
      return terminal.hadBadInput() ? Terminal.FAILED : ExitCode.OK;
    }
    terminal.tell("canopy: " + failure.getMessage());
    return Terminal.FAILED;
  }
}
