package io.canopy.cli.simulate;

import io.canopy.cli.option.TypedFileOptions;
import io.canopy.cli.simulate.ScriptLine.MistakeException;
import io.canopy.cli.terminal.BadInputException;
import io.canopy.cli.terminal.Terminal;
import io.canopy.cli.terminal.Wording;
import io.canopy.format.TypedLine;
import io.canopy.routing.RouterNetwork;
import io.canopy.routing.RoutingTable;
import java.util.ArrayList;
import java.util.List;

/** Reads a whole script, and finds all that is wrong with it before any of it runs. */
final class Script {
  private final List<ScriptStep> steps = new ArrayList<>();

  /** The links alone, which are tried out to find the one that would close a cycle. */
  private final RouterNetwork topology = RouterNetwork.of(RoutingTable.builder());

  private Script() {}

  /** Returns the steps, or lists every bad line and stops the command. */
  static List<ScriptStep> read(Terminal terminal, String file, TypedFileOptions typed)
      throws BadInputException {
    Script script = new Script();
    long badLines = 0;
    for (TypedLine line : typed.lines(terminal, file, "a script")) {
      try {
        script.add(new ScriptLine(line.number(), line.text(), typed.limits()));
      } catch (MistakeException mistake) {
        badLines++;
        terminal.tell(Wording.problem(file, "error", mistake.problem));
      }
    }
    if (badLines > 0) {
      throw new BadInputException("stopped by " + Wording.count(badLines, "bad line"));
    }
    return script.steps;
  }

  private void add(ScriptLine line) throws MistakeException {
    ScriptStep step = line.parse();
    if (step instanceof ScriptStep.Link link) {
      tryOut(link, line);
    }
    steps.add(step);
  }

  private void tryOut(ScriptStep.Link link, ScriptLine line) throws MistakeException {
    try {
      if (link.adds()) {
        topology.link(link.a(), link.b());
      } else {
        topology.unlink(link.a(), link.b());
      }
    } catch (IllegalArgumentException cycle) {
      throw line.mistake(String.valueOf(cycle.getMessage()));
    }
  }
}
