package io.canopy.broker.server;

import com.google.common.base.Splitter;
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
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/**
 * The frames in which the two routers of a link tell each other what they want. For the thread that
 * changes the tables.
 *
 * <p>A router that says in its greeting that it reads them is sent {@code CHANGES}, whose body is a
 * message of the destination's own {@link ChangesEncoder}. When a destination has no filters left,
 * both ends drop its encoder and decoder, and its next message starts with new ones.
 *
 * <p>Any other router, as one of release 1.0, is sent {@code UPDATE}. Each line of that body is
 * {@code +} or {@code -} and a selector that it can read.
 */
final class Updates {
  /** The version of encoded changes that this router reads and writes. */
  static final String VERSION = "1";

  private final boolean encodes;
  private final Map<String, ChangesEncoder> encoders = new HashMap<>();
  private final Map<String, ChangesDecoder> decoders = new HashMap<>();

  Updates(Frame greeting) {
    String versions = greeting.headers().getOrDefault(Names.CHANGES, "");
    encodes = Splitter.on(',').splitToList(versions).contains(VERSION);
  }

  /**
   * Returns the next frame, or throws {@link IllegalArgumentException} past the format's limits.
   */
  Frame write(String destination, Changes changes) {
    if (!encodes) {
      return new Frame("UPDATE").with("destination", destination).withBody(print(changes));
    }
    ChangesEncoder encoder = encoders.computeIfAbsent(destination, unused -> new ChangesEncoder());
    byte[] message = encoder.encode(changes);
    if (encoder.size() == 0) {
      encoders.remove(destination);
    }
    return new Frame("CHANGES").with("destination", destination).withBody(message);
  }

  Changes read(String destination, Frame frame) {
    if (frame.command().equals("UPDATE")) {
      return parse(frame.text());
    }
    ChangesDecoder decoder = decoders.computeIfAbsent(destination, unused -> new ChangesDecoder());
    try {
      return decoder.decode(frame.body());
    } catch (IllegalArgumentException refusal) {
      throw new StompException(
          "bad changes for " + Frame.quote(destination) + ": " + refusal.getMessage());
    } finally {
      if (decoder.size() == 0) {
        decoders.remove(destination);
      }
    }
  }

  private static String print(Changes changes) {
    StringBuilder lines = new StringBuilder();
    changes
        .added()
        .forEach(filter -> lines.append('+').append(OlderReaders.print(filter)).append('\n'));
    changes
        .removed()
        .forEach(filter -> lines.append('-').append(OlderReaders.print(filter)).append('\n'));
    return lines.toString();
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
