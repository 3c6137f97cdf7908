package io.canopy.format.body;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.CharMatcher;
import io.canopy.filter.Limits;
import io.canopy.filter.Notification;
import io.canopy.format.EventFiles;
import io.canopy.format.JsonEvents;
import io.canopy.format.XmlEvents;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads the bodies of events by their content types, building just what filters need. For any
 * thread.
 */
public final class BodyReader {
  /** A body is in memory before it is read, so the limit on frames is the only one on its size. */
  private static final Limits ANY_SIZE = Limits.DEFAULT.withMaxEventSize(1 << 30);

  private static final CharMatcher BYTE_ORDER_MARK = CharMatcher.is('\uFEFF');

  private final JsonEvents json;
  private final XmlEvents xml;
  private final boolean readsTextAsJson;

  public BodyReader(Set<String> attributes, boolean readsTextAsJson, EventFiles.XmlLists xmlLists) {
    this.json = JsonEvents.selecting(attributes).withLimits(ANY_SIZE);
    this.xml = XmlEvents.selecting(attributes).withLists(xmlLists);
    this.readsTextAsJson = readsTextAsJson;
  }

  /**
   * Returns the attributes of a body, or null if it is not meant for filters.
   *
   * @throws IllegalArgumentException if it seems meant for them, and cannot be read
   */
  public @Nullable Notification read(byte[] body, @Nullable String declared) {
    if (body.length == 0) {
      return null;
    }
    ContentType type = ContentType.parse(declared == null ? "text/plain" : declared);
    int first = type.isPlainText() ? firstVisible(body) : 0;
    if (type.is("json") || (first == '{' && readsTextAsJson)) {
      Charset charset = Objects.requireNonNullElse(type.charset(), StandardCharsets.UTF_8);
      // Only decoding takes off a byte order mark, which starts with this byte.
      boolean isPlain = charset.equals(StandardCharsets.UTF_8) && body[0] != (byte) 0xEF;
      return isPlain ? json.read(body) : json.read(text(body, charset));
    } else if (type.is("xml")) {
      Charset charset = type.charset();
      return charset == null ? xml.read(body) : xml.read(text(body, charset));
    } else if (first == '{') {
      throw new IllegalArgumentException(
          (declared == null ? "it has no content-type" : "its content-type is text/plain")
              + "; send it as application/json, or start the router with --text-as-json");
    }
    checkArgument(first != '<' || declared != null, "it has no content-type");
    return null;
  }

  private static int firstVisible(byte[] body) {
    int at = 0;
    while (at < body.length - 1 && Character.isWhitespace(body[at])) {
      at++;
    }
    return body[at];
  }

  private static String text(byte[] body, Charset charset) {
    try {
      return BYTE_ORDER_MARK.trimLeadingFrom(charset.newDecoder().decode(ByteBuffer.wrap(body)));
    } catch (CharacterCodingException undecodable) {
      throw new IllegalArgumentException(
          "the text is not in the charset of its content-type", undecodable);
    }
  }
}
