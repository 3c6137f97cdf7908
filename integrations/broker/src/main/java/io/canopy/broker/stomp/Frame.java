package io.canopy.broker.stomp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.primitives.Bytes;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A command with headers and a body. Filled by one thread, and then only read. */
public final class Frame {
  private static final int LONGEST_QUOTATION = 60;

  private final String command;
  private final Map<String, String> headers = new LinkedHashMap<>();
  private byte[] body = {};

  public Frame(String command) {
    this.command = command;
  }

  /** Returns the ERROR frame for a cause, whose first line is its {@code message}. */
  public static Frame error(String cause) {
    String summary = cause.lines().findFirst().orElse("");
    return new Frame("ERROR")
        .with("message", CharMatcher.javaIsoControl().replaceFrom(summary, ' '))
        .with("content-type", "text/plain;charset=utf-8")
        .withBody(cause);
  }

  /** Returns a peer's text as it may stand in an error. */
  public static String quote(String text) {
    String brief = Ascii.truncate(text, LONGEST_QUOTATION, "...");
    return "'" + CharMatcher.javaIsoControl().replaceFrom(brief, '?') + "'";
  }

  /** Adds a header, unless the value is null. Of repeated headers the first counts. */
  public Frame with(String name, @Nullable Object value) {
    if (value != null) {
      headers.putIfAbsent(name, value.toString());
    }
    return this;
  }

  public Frame withBody(byte[] body) {
    this.body = body;
    return this;
  }

  public Frame withBody(String text) {
    return withBody(text.getBytes(UTF_8));
  }

  public String command() {
    return command;
  }

  public Map<String, String> headers() {
    return headers;
  }

  public @Nullable String header(String name) {
    return headers.get(name);
  }

  /** Returns a header, or refuses the frame if it has none of that name. */
  public String require(String name) {
    String value = headers.get(name);
    if (value == null) {
      throw new StompException(command + " needs the header '" + name + "'");
    }
    return value;
  }

  /** Returns the RECEIPT frame that this one asks for, or null. */
  public @Nullable Frame receipt() {
    String id = headers.get("receipt");
    return id == null ? null : new Frame("RECEIPT").with("receipt-id", id);
  }

  public byte[] body() {
    return body;
  }

  /** Returns about how many bytes it has. */
  public long size() {
    long size = body.length;
    for (Map.Entry<String, String> header : headers.entrySet()) {
      size += header.getKey().length() + header.getValue().length();
    }
    return size;
  }

  public String text() {
    return new String(body, UTF_8);
  }

  /** The frames of the handshake are written as in STOMP 1.0. */
  boolean isEscaped() {
    return !(command.equals("CONNECT") || command.equals("STOMP") || command.equals("CONNECTED"));
  }

  /** Returns it as it goes on the wire, with a {@code content-length} if it has a body. */
  public byte[] encode(Version version) {
    StringBuilder head = new StringBuilder(command).append('\n');
    if (isEscaped()) {
      headers.forEach((name, value) -> version.appendHeader(head, name, value));
    } else {
      headers.forEach((name, value) -> head.append(name).append(':').append(value).append('\n'));
    }
    if (body.length > 0) {
      head.append("content-length:").append(body.length).append('\n');
    }
    return Bytes.concat(head.append('\n').toString().getBytes(UTF_8), body, new byte[1]);
  }

  @Override
  public String toString() {
    return command + headers + quote(text());
  }
}
