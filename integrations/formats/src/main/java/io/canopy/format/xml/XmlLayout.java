package io.canopy.format.xml;

import io.canopy.format.file.ByteWindow;
import io.canopy.format.xml.XmlScanner.Markup;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * Tells whether the first element of a stream is the root or the first of several events, which
 * only its end can show. It is taken for the root if that end lies past the limit on an event, or
 * if a live stream pauses after one of its children, which must not be kept waiting.
 */
final class XmlLayout {
  /** Lets a writer finish a message that it sends in pieces. It is waited once, at most. */
  private static final Duration GRACE = Duration.ofMillis(100);

  private enum Ending {
    LAST,
    FOLLOWED,
    NOT_SEEN
  }

  private final ByteWindow window;
  private final XmlScanner scanner;

  XmlLayout(ByteWindow window) {
    this.window = window;
    this.scanner = new XmlScanner(window);
  }

  /** Looks ahead from the name of the first start tag, and comes back. */
  boolean isRoot(byte[] name) throws IOException {
    Ending ending = lookAhead(name);
    if (ending == Ending.NOT_SEEN) {
      LockSupport.parkNanos(GRACE.toNanos());
      ending = lookAhead(name);
    }
    return ending != Ending.FOLLOWED;
  }

  private Ending lookAhead(byte[] name) throws IOException {
    ByteWindow.Mark start = window.mark();
    window.reach(ByteWindow.Reach.LIMIT);
    Ending ending = scanner.closeTag() ? afterEnd() : findEnd(name);
    window.reach(ByteWindow.Reach.ALL);
    window.backTo(start);
    return ending;
  }

  private Ending findEnd(byte[] name) throws IOException {
    int depth = 0;
    int namesakes = 0;
    boolean hasNamesake = false;
    while (scanner.skipText()) {
      Markup markup = scanner.openUnnamed();
      if (markup != Markup.OTHER) {
        boolean isNamesake = scanner.passesName(name);
        int step = scanner.closeTag() ? 0 : markup == Markup.START_TAG ? 1 : -1;
        depth += step;
        namesakes += isNamesake ? step : 0;
        hasNamesake |= isNamesake;
        if (namesakes < 0) {
          return afterEnd();
        } else if (depth <= 0) {
          window.reach(ByteWindow.Reach.ARRIVED);
        }
      }
    }
    // An element that holds its like and never ends is an event that was cut short.
    return hasNamesake && !window.isPastLimit() ? Ending.FOLLOWED : Ending.NOT_SEEN;
  }

  private Ending afterEnd() throws IOException {
    window.reach(ByteWindow.Reach.LIMIT);
    while (scanner.skipText()) {
      if (scanner.openUnnamed() == Markup.START_TAG) {
        return Ending.FOLLOWED;
      }
    }
    return Ending.LAST;
  }
}
