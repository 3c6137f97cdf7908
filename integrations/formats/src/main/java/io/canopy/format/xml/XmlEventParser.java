package io.canopy.format.xml;

import io.canopy.filter.Limits;
import io.canopy.filter.Notification;
import io.canopy.filter.event.Fields;
import io.canopy.format.file.BadRecordException;
import io.canopy.format.file.LiveSelection;
import java.util.Set;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/**
 * Parses one XML element as an event. It remembers the paths that it meets, so it is for one
 * thread.
 */
public final class XmlEventParser {
  private final @Nullable LiveSelection<XmlSelection> selections;
  private final boolean nested;
  private final Limits limits;

  /**
   * Builds only the given attributes, or with null all of them.
   *
   * @param nested whether repeated elements are lists as in JSON, for which all is built
   */
  public XmlEventParser(@Nullable Set<String> attributes, boolean nested, Limits limits) {
    this.selections =
        attributes == null || nested ? null : new LiveSelection<>(attributes, XmlSelection::new);
    this.nested = nested;
    this.limits = limits;
  }

  /** Reads an element that starts on a given line, or throws {@link BadRecordException}. */
  public Notification read(String text, long line) {
    try {
      return Notification.backedBy(
          selections == null ? whole(text) : selected(text, selections), limits);
    } catch (XMLStreamException malformed) {
      throw new BadRecordException(XmlSyntax.explain(malformed, text).inRecordOn(line));
    }
  }

  private Fields whole(String text) throws XMLStreamException {
    return nested
        ? XmlValues.readNested(text, limits.maxDepth())
        : new WholeElement(XmlValues.read(text, XmlPath.ofEvent(null), limits.maxDepth()));
  }

  private Fields selected(String text, LiveSelection<XmlSelection> from) throws XMLStreamException {
    XmlSelection selection = from.next();
    return selection == null
        ? whole(text)
        : new LeanElement(
            text,
            selection,
            XmlValues.read(text, selection.paths(), limits.maxDepth()),
            from::missed);
  }
}
