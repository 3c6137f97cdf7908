package io.canopy.format.xml;

import io.canopy.format.file.BadFileException;
import io.canopy.format.file.BadRecordException;
import io.canopy.format.file.ByteWindow;
import io.canopy.format.file.Fault;
import io.canopy.format.file.Setting;
import io.canopy.format.xml.XmlScanner.Markup;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a stream of XML into the elements that are events: those of a given name, or else the root's
 * children, or the top-level elements where there are several.
 */
public final class XmlRecords {
  private enum Place {
    BEFORE_ALL,
    IN_ROOT,
    AFTER_ROOT,
    AT_TOP_LEVEL
  }

  private final ByteWindow window;
  private final XmlScanner scanner;
  private final XmlElements elements;
  private final @Nullable String sought;
  private final Consumer<? super Fault> onWarning;
  private Place place = Place.BEFORE_ALL;

  /** A reader that works ahead asks for it from another thread. */
  private volatile String root = "";

  private @Nullable String firstChild;
  private boolean hasOtherChildren;
  private boolean repeatsFirstChild;
  private long line;
  private boolean foundAny;
  private boolean ended;

  public XmlRecords(ByteWindow window, @Nullable String sought, Consumer<? super Fault> onWarning) {
    this.window = window;
    this.scanner = new XmlScanner(window);
    this.elements = new XmlElements(window, scanner);
    this.sought = sought == null ? null : XmlSyntax.localName(sought);
    this.onWarning = onWarning;
  }

  /**
   * Makes the next event the window's record, and tells whether there is one.
   *
   * @throws BadRecordException for what may be the remains of an event, which has been passed
   */
  boolean advance() throws IOException {
    while (scanner.skipSpace() != ByteWindow.END) {
      window.begin();
      line = window.line();
      if (window.peek() != '<') {
        passText();
        continue;
      }
      Markup markup = scanner.open();
      if (markup == Markup.START_TAG && startsEvent()) {
        foundAny = true;
        elements.skipRest();
        return true;
      } else if (markup == Markup.END_TAG) {
        passEndTag();
      } else if (markup == Markup.OTHER && scanner.wasUnclosed()) {
        throw new BadRecordException(line, "bad XML: this comment or declaration is never closed");
      }
    }
    warnAtTheEnd();
    return false;
  }

  /** Returns how to read the root as the event, if its children are read instead. */
  Optional<String> advice() {
    return root.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "if <%s> is itself the event, write %s".formatted(root, Setting.RECORDS.with(root)));
  }

  /** Returns the line on which the record starts. */
  public long line() {
    return line;
  }

  private boolean startsEvent() throws IOException {
    if (sought != null) {
      if (XmlSyntax.localName(scanner.name()).equals(sought)) {
        return true;
      }
      place = Place.IN_ROOT;
      scanner.closeTag();
      return false;
    } else if (place == Place.AFTER_ROOT) {
      throw new BadFileException(
          line,
          "<%s> was read as the root, but <%s> follows it; name the events with %s"
              .formatted(root, scanner.name(), Setting.RECORDS));
    } else if (place != Place.BEFORE_ALL) {
      if (place == Place.IN_ROOT && !repeatsFirstChild) {
        noteChild(scanner.name());
      }
      return true;
    } else if (!new XmlLayout(window).isRoot(scanner.nameBytes())) {
      place = Place.AT_TOP_LEVEL;
      return true;
    }
    root = scanner.name();
    place = scanner.closeTag() ? Place.AFTER_ROOT : Place.IN_ROOT;
    if (!window.endsWith('>') || root.isEmpty() || root.indexOf('\0') >= 0) {
      throw new BadFileException(line, notXml("the start tag of the root is broken"));
    }
    return false;
  }

  private void noteChild(String name) {
    hasOtherChildren = firstChild != null;
    repeatsFirstChild = name.equals(firstChild);
    firstChild = firstChild == null ? name : firstChild;
  }

  private void passEndTag() throws IOException {
    String name = scanner.name();
    scanner.closeTag();
    if (sought == null && place == Place.IN_ROOT && name.equals(root)) {
      place = Place.AFTER_ROOT;
    } else if (sought == null || XmlSyntax.localName(name).equals(sought)) {
      throw new BadRecordException(line, "bad XML: </" + name + "> has no start tag");
    }
  }

  /**
   * Text between events is a fault, unless the events are picked by name from a larger document.
   */
  private void passText() throws IOException {
    scanner.skipText();
    if (sought == null || (place == Place.BEFORE_ALL && !foundAny)) {
      throw new BadRecordException(line, notXml("there is text outside the events"));
    }
  }

  private String notXml(String cause) {
    return window.isPastLimit() || window.text() != null
        ? cause + "; see " + Setting.RECORDS + " and " + Setting.FORMAT
        : window.complaint();
  }

  private void warnAtTheEnd() {
    if (!ended && !foundAny && place != Place.BEFORE_ALL) {
      String reason =
          sought != null
              ? "no element is named " + sought + "; see " + Setting.RECORDS
              : "<%s> has no children; if it is the event, write %s"
                  .formatted(root, Setting.RECORDS.with(root));
      onWarning.accept(Fault.onLine(window.line(), reason));
    } else if (!ended && hasOtherChildren && !repeatsFirstChild) {
      String reason =
          "each child of <%s> was read as an event, though they are not alike; %s"
              .formatted(root, advice().orElse(""));
      onWarning.accept(Fault.onLine(window.line(), reason));
    }
    ended = true;
  }
}
