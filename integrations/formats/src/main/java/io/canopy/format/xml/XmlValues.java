package io.canopy.format.xml;

import static javax.xml.stream.XMLStreamConstants.CDATA;
import static javax.xml.stream.XMLStreamConstants.CHARACTERS;
import static javax.xml.stream.XMLStreamConstants.END_ELEMENT;
import static javax.xml.stream.XMLStreamConstants.SPACE;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import io.canopy.filter.value.Untyped;
import io.canopy.format.file.Setting;
import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** One pass of Woodstox over an event, which checks all of it and keeps the wanted values. */
final class XmlValues {
  /** An attribute's value, or the text that stands directly in an element. */
  record Value(XmlPath path, Untyped text) {}

  private final List<Value> found = new ArrayList<>();

  /** The texts of the wanted elements that are open, the innermost last, and where each starts. */
  private final StringBuilder texts = new StringBuilder();

  private final List<Integer> starts = new ArrayList<>();

  private final NestedElement.@Nullable Builder nesting;

  private XmlValues(NestedElement.@Nullable Builder nesting) {
    this.nesting = nesting;
  }

  /** Returns the whole event, with its repeated elements as lists. */
  static NestedElement readNested(String element, int maxDepth) throws XMLStreamException {
    NestedElement.Builder nesting = new NestedElement.Builder();
    new XmlValues(nesting).parse(element, XmlPath.ofEvent(null), maxDepth);
    return nesting.build();
  }

  /** Returns the values on the wanted paths below {@code event}. */
  static List<Value> read(String element, XmlPath event, int maxDepth) throws XMLStreamException {
    return new XmlValues(null).parse(element, event, maxDepth);
  }

  private List<Value> parse(String element, XmlPath event, int maxDepth) throws XMLStreamException {
    XMLStreamReader parser = XmlSyntax.parser(element);
    try {
      return walk(parser, event, maxDepth);
    } finally {
      parser.close(); // Hands its buffers and names on to the next parser.
    }
  }

  private List<Value> walk(XMLStreamReader parser, XmlPath event, int maxDepth)
      throws XMLStreamException {
    XmlPath path = event;
    int depth = 0;
    while (parser.hasNext()) {
      switch (parser.next()) {
        case START_ELEMENT -> {
          if (++depth > maxDepth) {
            throw new XMLStreamException(
                "the event is nested past the limit of %d levels; raise %s"
                    .formatted(maxDepth, Setting.MAX_DEPTH));
          }
          path = depth == 1 ? event : path.below(parser.getLocalName());
          enter(parser, path);
        }
        case CHARACTERS, CDATA, SPACE -> {
          if (path.isWanted()) {
            texts.append(parser.getTextCharacters(), parser.getTextStart(), parser.getTextLength());
          }
        }
        case END_ELEMENT -> {
          leave(path);
          path = path.above();
          depth--;
        }
        default -> {}
      }
    }
    return found;
  }

  private void enter(XMLStreamReader parser, XmlPath element) {
    if (nesting != null) {
      nesting.enter();
    }
    for (int i = 0, count = parser.getAttributeCount(); i < count; i++) {
      String name = parser.getAttributeLocalName(i);
      XmlPath attribute = element.below(name);
      if (attribute.isWanted() && !name.equals("xmlns") && !name.startsWith("xmlns:")) {
        keep(attribute, parser.getAttributeValue(i));
      }
    }
    if (element.isWanted()) {
      starts.add(texts.length());
    }
  }

  private void leave(XmlPath element) {
    if (element.isWanted()) {
      int start = starts.remove(starts.size() - 1);
      keep(element, texts.substring(start));
      texts.setLength(start);
    }
    if (nesting != null) {
      nesting.leave(element);
    }
  }

  private void keep(XmlPath path, String text) {
    Untyped value = Untyped.of(text);
    if (value != null && nesting != null) {
      nesting.keep(new Value(path, value));
    } else if (value != null) {
      found.add(new Value(path, value));
    }
  }
}
