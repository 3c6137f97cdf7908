package io.canopy.cli.inspect;

import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Multiset;
import io.canopy.cli.option.FilterOptions;
import io.canopy.cli.terminal.BadInputException;
import io.canopy.cli.terminal.Terminal;
import io.canopy.cli.terminal.Wording;
import io.canopy.format.FilterFiles;
import io.canopy.format.NamedFilter;
import io.canopy.format.Problem;
import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "check",
    description = {
      "Finds filters that are invalid, unsatisfiable, duplicates or covered.",
      "The exit status is 1 only if one is invalid."
    },
    footer = "%nExample:%n  canopy check docs/examples/alerts.txt")
public final class CheckCommand implements Callable<Integer>, FilterFiles.Listener {
  @Option(names = "--json", description = "Prints each finding as a line of JSON.")
  private boolean json;

  @Mixin private FilterOptions options = new FilterOptions();

  private final Terminal terminal;
  private final Review review = new Review();

  public CheckCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException, BadInputException {
    options.read(terminal, options.readSchema(terminal), this);
    Multiset<Finding.Kind> kinds = EnumMultiset.create(Finding.Kind.class);
    for (Finding finding : terminal.whileShowing("Checking", review::findings)) {
      terminal.print(json ? finding.inJson() : finding.inWords(options.file()));
      kinds.add(finding.kind());
    }
    terminal.finish(Wording.count(review.size(), "filter") + ": " + describe(kinds));
    return kinds.contains(Finding.Kind.INVALID) ? Terminal.FAILED : ExitCode.OK;
  }

  private static String describe(Multiset<Finding.Kind> kinds) {
    if (kinds.isEmpty()) {
      return "nothing found";
    }
    return kinds.elementSet().stream()
        .map(kind -> Wording.count(kinds.count(kind), kind.toString(), kind.toString()))
        .collect(Collectors.joining(", "));
  }

  @Override
  public void filter(long line, NamedFilter filter) {
    review.add(line, filter);
  }

  @Override
  public void invalid(String name, Problem problem) {
    terminal.noteBadInput();
    review.addInvalid(name, problem);
  }

  @Override
  public void warning(String name, Problem problem) {
    terminal.tell(Wording.problem(options.file(), "warning", problem));
  }
}
