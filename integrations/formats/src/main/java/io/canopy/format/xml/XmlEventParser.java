package io.canopy.format.xml;

import io.canopy.filter.Limits;
import io.canopy.filter.Notification;
import io.canopy.filter.event.Fields;
import io.canopy.format.file.BadRecordException;
import java.util.Set;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/**
 * Parses one XML element as an event. It remembers the paths that it meets, so it is for one
 * thread.
 */
public final class XmlEventParser {
  private final @Nullable Set<String> attributes;
  private final Limits limits;
  private @Nullable XmlSelection selection;
  private XmlPath paths = XmlPath.ofEvent(null);

  /** Builds only the given attributes, or with null all of them. */
  public XmlEventParser(@Nullable Set<String> attributes, Limits limits) {
    this.attributes = attributes;
    this.limits = limits;
  }

  /** Reads an element that starts on a given line, or throws {@link BadRecordException}. */
  public Notification read(String text, long line) {
    try {
      return Notification.backedBy(
          attributes == null ? whole(text) : lean(text, attributes), limits);
    } catch (XMLStreamException malformed) {
      throw new BadRecordException(XmlSyntax.explain(malformed, text).inRecordOn(line));
    }
  }

  private Fields whole(String text) throws XMLStreamException {
    return new WholeElement(XmlValues.read(text, XmlPath.ofEvent(null), limits.maxDepth()));
  }

  private Fields lean(String text, Set<String> names) throws XMLStreamException {
    if (selection == null || !selection.stillServes(names)) {
      selection = new XmlSelection(names);
      paths = XmlPath.ofEvent(selection);
    }
    return new LeanElement(text, selection, XmlValues.read(text, paths, limits.maxDepth()));
  }
}
