package io.canopy.cli.route;

import io.canopy.cli.terminal.JsonLine;
import io.canopy.cli.terminal.Terminal;
import io.canopy.format.EventReader;
import it.unimi.dsi.fastutil.ints.IntList;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** One way to print what matched. Filters are known by their positions in a list of names. */
public interface RouteOutput {
  /** The values of {@code --output}. */
  enum Kind {
    MATCHES,
    EVENTS,
    COUNTS;

    public RouteOutput to(Terminal terminal, List<String> names) {
      return switch (this) {
        case MATCHES -> new Matches(terminal, names);
        case EVENTS -> new Events(terminal);
        case COUNTS -> new Counts(terminal, names);
      };
    }
  }

  /** A copy of an event's text, for printing after the reader has moved on. */
  record Original(Optional<String> header, String text) {
    static final Original NOT_NEEDED = new Original(Optional.empty(), "");
  }

  /** Returns as much of the reader's current event as {@link #matched} needs. */
  default Original keep(EventReader source) {
    return Original.NOT_NEEDED;
  }

  /** Takes an event to print, with its matches. It may reorder the filters. */
  void matched(long number, Original source, IntList filters) throws IOException;

  /** Prints what had to wait for the last event. */
  default void finish() throws IOException {}

  /** A JSON line for each event, with the names in file order. */
  record Matches(Terminal terminal, List<String> names) implements RouteOutput {
    @Override
    public void matched(long number, Original source, IntList filters) throws IOException {
      filters.unstableSort(null);
      terminal.print(
          JsonLine.of(
              json -> {
                json.writeNumberField("event", number);
                json.writeArrayFieldStart("matches");
                for (int i = 0; i < filters.size(); i++) {
                  json.writeString(names.get(filters.getInt(i)));
                }
                json.writeEndArray();
              }));
    }
  }

  /** The events as they came, under a table's header whenever that changes. */
  final class Events implements RouteOutput {
    private final Terminal terminal;
    private Optional<String> header = Optional.empty();

    Events(Terminal terminal) {
      this.terminal = terminal;
    }

    @Override
    public Original keep(EventReader source) {
      return new Original(source.header(), source.text());
    }

    @Override
    public void matched(long number, Original source, IntList filters) throws IOException {
      Optional<String> previous = header;
      header = source.header();
      if (header.isPresent() && !header.equals(previous)) {
        terminal.print(header.get());
      }
      terminal.print(source.text());
    }
  }

  /** A JSON line for each filter, at the end. */
  final class Counts implements RouteOutput {
    private final Terminal terminal;
    private final List<String> names;
    private final long[] counts;

    Counts(Terminal terminal, List<String> names) {
      this.terminal = terminal;
      this.names = names;
      this.counts = new long[names.size()];
    }

    @Override
    public void matched(long number, Original source, IntList filters) {
      for (int i = 0; i < filters.size(); i++) {
        counts[filters.getInt(i)]++;
      }
    }

    @Override
    public void finish() throws IOException {
      for (int i = 0; i < counts.length; i++) {
        String name = names.get(i);
        long count = counts[i];
        terminal.print(
            JsonLine.of(
                json -> {
                  json.writeStringField("filter", name);
                  json.writeNumberField("count", count);
                }));
      }
    }
  }
}
