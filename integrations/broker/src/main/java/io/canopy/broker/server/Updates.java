package io.canopy.broker.server;

import com.google.common.base.Splitter;
import io.canopy.broker.route.JmsNames;
import io.canopy.broker.stomp.Frame;
import io.canopy.broker.stomp.Names;
import io.canopy.broker.stomp.StompException;
import io.canopy.filter.Filter;
import io.canopy.filter.FilterException;
import io.canopy.filter.internal.OlderReaders;
import io.canopy.filter.internal.Printed;
import io.canopy.routing.Changes;
import io.canopy.routing.ChangesDecoder;
import io.canopy.routing.ChangesEncoder;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * The frames in which the two routers of a link tell each other what they want. For the thread that
 * changes the tables.
 *
 * <p>A router that says in its greeting that it reads them is sent {@code CHANGES}, whose body is a
 * message of the link's {@link ChangesEncoder}. All destinations share that, so that none costs
 * memory of its own. A filter that one of them has removed is just spelt again for the next.
 *
 * <p>Any other router, as one of release 1.0, is sent {@code UPDATE}. Each line of that body is
 * {@code +} or {@code -} and a selector that it can read.
 */
final class Updates {
  /** The version of encoded changes that this router reads and writes. */
  static final String VERSION = "1";

  private final boolean encodes;
  private final ChangesEncoder encoder = new ChangesEncoder();
  private final ChangesDecoder decoder = new ChangesDecoder();

  Updates(Frame greeting) {
    String versions = greeting.headers().getOrDefault(Names.CHANGES, "");
    encodes = Splitter.on(',').splitToList(versions).contains(VERSION);
  }

  /** Tells whether the other router is newer than release 1.0. */
  boolean encodes() {
    return encodes;
  }

  /**
   * Returns the next frame, or throws {@link IllegalArgumentException} past the format's limits.
   */
  Frame write(String destination, Changes changes) {
    if (!encodes) {
      return new Frame("UPDATE").with("destination", destination).withBody(print(changes));
    }
    return new Frame("CHANGES").with("destination", destination).withBody(encoder.encode(changes));
  }

  Changes read(String destination, Frame frame) {
    if (frame.command().equals("UPDATE")) {
      return parse(frame.text());
    }

    try {
      return decoder.decode(frame.body());
    } catch (IllegalArgumentException refusal) {
      throw new StompException(
          "bad changes for " + Frame.quote(destination) + ": " + refusal.getMessage());
    }
  }

  private static String print(Changes changes) {
    StringBuilder lines = new StringBuilder();
    changes.added().forEach(filter -> lines.append('+').append(print(filter)).append('\n'));
    changes.removed().forEach(filter -> lines.append('-').append(print(filter)).append('\n'));
    return lines.toString();
  }

  /** A wider filter carries the original, so that no two come out the same. */
  private static String print(Filter filter) {
    Filter known = JmsNames.dropFrom(filter);
    return known.equals(filter)
        ? OlderReaders.print(filter)
        : OlderReaders.carrying(known, filter.toString()).toString();
  }

  private static Changes parse(String lines) {
    Set<Filter> added = new LinkedHashSet<>();
    Set<Filter> removed = new LinkedHashSet<>();
    for (String line : Splitter.on('\n').omitEmptyStrings().split(lines)) {
      try {
        (line.startsWith("-") ? removed : added)
            .add(Filter.parse(line.substring(1), Printed.LIMITS));
      } catch (FilterException mistake) {
        throw new StompException("bad selector in an update: " + mistake.getMessage());
      }
    }
    return Changes.of(added, removed);
  }
}
