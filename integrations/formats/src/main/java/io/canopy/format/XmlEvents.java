package io.canopy.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.canopy.filter.Limits;
import io.canopy.filter.Notification;
import io.canopy.format.file.BadRecordException;
import io.canopy.format.xml.XmlEventParser;
import io.canopy.format.xml.XmlSyntax;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Reads an event from one XML document, such as the body of a message. Any number of threads may
 * share an instance.
 *
 * <p>The root element is the event, and its values are named as {@linkplain EventFiles.Format#XML
 * in a file}. Reading takes one pass, within the {@linkplain Limits#DEFAULT default} depth. DTDs
 * and external entities are never loaded.
 */
public final class XmlEvents {
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private final Set<String> attributes;
  private final EventFiles.XmlLists lists;

  /** A parser is for one thread, so each read borrows one. */
  private final Queue<XmlEventParser> idle = new ConcurrentLinkedQueue<>();

  private XmlEvents(Set<String> attributes, EventFiles.XmlLists lists) {
    this.lists = lists;
    this.attributes = attributes;
  }

  /**
   * Returns a reader that builds only these attributes. As for {@link JsonEvents#selecting}, the
   * set may be a live view and is only a hint.
   */
  public static XmlEvents selecting(Set<String> attributes) {
    return new XmlEvents(requireNonNull(attributes), EventFiles.XmlLists.FLAT);
  }

  /** Returns a reader like this one, which gives repeated elements another meaning. */
  public XmlEvents withLists(EventFiles.XmlLists lists) {
    return new XmlEvents(attributes, requireNonNull(lists));
  }

  /**
   * Reads an event.
   *
   * @throws EventException if the text is not one well-formed document, or is nested past the limit
   */
  public Notification read(String text) {
    String document = text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
    XmlEventParser parser = idle.poll();
    if (parser == null) {
      parser = new XmlEventParser(attributes, lists == EventFiles.XmlLists.NESTED, Limits.DEFAULT);
    }
    try {
      return parser.read(document, 1);
    } catch (BadRecordException bad) {
      throw new EventException(bad.fault);
    } finally {
      idle.add(parser);
    }
  }

  /**
   * Reads an event in the encoding of its byte order mark or declaration, or else in UTF-8.
   *
   * @throws EventException as {@link #read(String)} does, and if the bytes do not decode
   */
  public Notification read(byte[] document) {
    boolean startsWithTag = document.length > 1 && document[0] == '<' && document[1] >= 'A';
    try {
      Charset encoding =
          startsWithTag ? UTF_8 : XmlSyntax.declaredEncoding(new ByteArrayInputStream(document));
      return read(encoding.newDecoder().decode(ByteBuffer.wrap(document)).toString());
    } catch (CharacterCodingException undecodable) {
      throw new EventException(1, "the text is neither UTF-8 nor in an encoding that it declares");
    } catch (IOException unusable) {
      throw new EventException(1, "the XML declaration cannot be used");
    }
  }
}
