package io.canopy.cli.option;

import com.google.common.base.Ascii;
import io.canopy.cli.terminal.BadInputException;
import io.canopy.cli.terminal.Terminal;
import io.canopy.cli.terminal.Wording;
import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.format.EventAudit;
import io.canopy.format.EventException;
import io.canopy.format.EventFiles;
import io.canopy.format.EventReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

/** Numbers the events of several files, and reports the bad events and files as it goes on. */
public final class EventFeed {
  private static final int LONGEST_QUOTATION = 200;

  private final Terminal terminal;
  private String file = Terminal.STANDARD_INPUT;
  private long line;
  private long number;
  private long badEvents;
  private long badFiles;

  /** Takes the good events. */
  public interface Receiver {
    void receive(long number, Notification event, EventReader source) throws IOException;
  }

  public EventFeed(Terminal terminal) {
    this.terminal = terminal;
  }

  /** Refuses to take both the events and a command's other file from standard input. */
  public static void checkStandardInputIsReadOnce(
      CommandSpec command, String content, String file, List<String> eventFiles) {
    if (file.equals(Terminal.STANDARD_INPUT)
        && (eventFiles.isEmpty() || eventFiles.contains(Terminal.STANDARD_INPUT))) {
      throw new ParameterException(
          command.commandLine(),
          "standard input cannot hold both the " + content + " and the events");
    }
  }

  /** Reads the files in turn, or standard input if there are none. */
  public void run(EventFiles settings, List<String> files, Receiver receiver)
      throws Terminal.OutputException {
    settings.onWarning(doubt -> terminal.tell(Wording.problem(file, "warning", doubt)));
    for (String name : files.isEmpty() ? List.of(Terminal.STANDARD_INPUT) : files) {
      file = name;
      settings.readingAhead(!name.equals(Terminal.STANDARD_INPUT) && new File(name).isFile());
      try (InputStream content = terminal.open(name);
          EventReader reader = settings.open(content, name)) {
        readAll(reader, receiver);
      } catch (Terminal.OutputException failure) {
        throw failure;
      } catch (IOException failure) {
        badFiles++;
        terminal.noteBadInput();
        terminal.tell(Wording.failure(name, failure));
      }
    }
  }

  /**
   * Returns all events of a file and warns of what the filters miss in them, or stops if there are
   * none.
   */
  public List<Notification> readSample(EventFiles settings, String name, List<Filter> wanted)
      throws Terminal.OutputException, BadInputException {
    Set<String> attributes = new HashSet<>();
    wanted.forEach(filter -> attributes.addAll(filter.attributes()));
    List<Notification> sample = new ArrayList<>();
    EventAudit audit = new EventAudit(wanted);
    run(
        settings.selecting(attributes).expecting(wanted),
        List.of(name),
        (number, event, source) -> {
          audit.observe(event, file(), source);
          sample.add(event);
        });
    if (sample.isEmpty()) {
      throw new BadInputException(
          "stopped, because the sample " + Wording.file(name) + " gave no event");
    }
    audit.warnings().forEach(terminal::warn);
    return sample;
  }

  private void readAll(EventReader reader, Receiver receiver) throws IOException {
    while (true) {
      try {
        Notification event = reader.next();
        if (event == null) {
          return;
        }
        line = reader.line();
        receiver.receive(++number, event, reader);
      } catch (EventException bad) {
        badEvents++;
        terminal.noteBadInput();
        number++;
        terminal.tell(Wording.problem(file, "event " + number + " skipped", bad.problem()));
      }
    }
  }

  /** Reports a doubt about the event that is being received. */
  void warn(String reason) {
    terminal.tell("%s: warning: event %s: %s".formatted(Wording.place(file, line), number, reason));
  }

  /** Reports that a filter's search of that event was given up. */
  public void reportOverrun(Filter filter) {
    warn(
        "a search passed the limit of --max-steps, so this counts as met: "
            + Wording.oneLine(Ascii.truncate(filter.toString(), LONGEST_QUOTATION, "...")));
  }

  /** Returns the file that is being read, as messages name it. */
  public String file() {
    return Wording.file(file);
  }

  public long goodEvents() {
    return number - badEvents;
  }

  public int exitStatus() {
    return badEvents + badFiles > 0 ? Terminal.FAILED : ExitCode.OK;
  }

  /** Returns what a summary adds about bad input, which is nothing if there was none. */
  public String describeFaults() {
    return (badEvents > 0 ? "; " + Wording.count(badEvents, "bad event") + " skipped" : "")
        + (badFiles > 0 ? "; " + Wording.count(badFiles, "file") + " not read to the end" : "");
  }
}
