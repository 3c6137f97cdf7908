package io.canopy.broker.queue;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.canopy.broker.stomp.Version;
import java.util.Map;

/**
 * The part of a MESSAGE frame that is the same for all who get it, encoded once and shared by their
 * queues. Immutable.
 */
public final class SharedMessage {
  private final byte[] head;
  private final byte[] olderHead;
  private final byte[] body;

  public SharedMessage(String id, Map<String, String> headers, byte[] body) {
    String text = head(Version.V1_2, id, headers, body);
    this.head = text.getBytes(UTF_8);
    this.olderHead =
        text.contains("\\r") ? head(Version.V1_1, id, headers, body).getBytes(UTF_8) : head;
    this.body = body;
  }

  private static String head(Version version, String id, Map<String, String> headers, byte[] body) {
    StringBuilder text = new StringBuilder(256).append("message-id:").append(id).append('\n');
    headers.forEach((name, value) -> version.appendHeader(text, name, value));
    return text.append("content-length:").append(body.length).append("\n\n").toString();
  }

  /** Returns the shared headers, and the blank line after them. */
  byte[] head(Version version) {
    return version == Version.V1_2 ? head : olderHead;
  }

  byte[] body() {
    return body;
  }

  int size() {
    return head.length + body.length;
  }
}
