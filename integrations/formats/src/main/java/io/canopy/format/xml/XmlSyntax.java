package io.canopy.format.xml;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import io.canopy.format.file.BadFileException;
import io.canopy.format.file.Fault;
import io.canopy.format.file.Setting;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.util.List;
import javax.xml.stream.Location;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLInputFactory2;

/** How Woodstox is set up, and what its errors mean to a user. */
public final class XmlSyntax {
  private static final int LONGEST_DECLARATION = 1 << 16;
  private static final XMLInputFactory FACTORY = factory();

  private XmlSyntax() {}

  private static XMLInputFactory factory() {
    XMLInputFactory factory = new WstxInputFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    // An event is parsed apart from the root, which is where most prefixes are declared.
    factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
    // Lazy parsing would check less of the text that is skipped than of the text that is read.
    factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
    // Canopy's own limits on size and depth bound all of these.
    for (String limit :
        List.of(
            WstxInputProperties.P_MAX_ATTRIBUTES_PER_ELEMENT,
            WstxInputProperties.P_MAX_ATTRIBUTE_SIZE,
            WstxInputProperties.P_MAX_ELEMENT_DEPTH)) {
      factory.setProperty(limit, Integer.MAX_VALUE);
    }
    return factory;
  }

  static XMLStreamReader parser(String element) throws XMLStreamException {
    return FACTORY.createXMLStreamReader(new StringReader(element));
  }

  /** Returns the encoding that a stream declares, or UTF-8. The stream must support marks. */
  public static Charset declaredEncoding(InputStream content) throws IOException {
    content.mark(LONGEST_DECLARATION);
    try {
      Charset declared = Charset.forName(FACTORY.createXMLStreamReader(content).getEncoding());
      content.reset();
      return declared;
    } catch (XMLStreamException | IllegalArgumentException unusable) {
      if (unusable.getCause() instanceof IOException failure) {
        throw failure;
      }
      throw new BadFileException(
          1,
          "the XML declaration cannot be used (%s); correct it, or name the encoding with %s"
              .formatted(firstLine(unusable), Setting.ENCODING));
    }
  }

  /** Returns a name without its namespace prefix. */
  static String localName(String name) {
    return name.substring(name.indexOf(':') + 1);
  }

  /** Words an error, and places it in the element that was parsed. */
  static Fault explain(XMLStreamException error, String element) {
    String cause = firstLine(error);
    if (cause.startsWith("Undeclared general entity")) {
      cause += "; DTDs are never loaded, so write the character itself, and & as &amp;";
    } else if (cause.startsWith("Unexpected EOF") || cause.startsWith("Unexpected end of input")) {
      cause = "the event is cut short, or lacks its end tag";
    } else if (cause.contains("missing name?") || cause.contains("for entity")) {
      cause += "; write & as &amp;";
    }
    Location place = error.getLocation();
    return Fault.at(
        1, element, place == null ? 0 : place.getCharacterOffset(), "bad XML: " + cause);
  }

  /** Woodstox adds a line with a place that counts from the start of the event. */
  private static String firstLine(Exception error) {
    return String.valueOf(error.getMessage()).lines().findFirst().orElse("").replaceAll("\\.$", "");
  }
}
