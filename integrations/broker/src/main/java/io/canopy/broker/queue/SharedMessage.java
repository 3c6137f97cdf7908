package io.canopy.broker.queue;

import io.canopy.broker.stomp.Version;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/**
 * The part of a MESSAGE frame that is the same for all who get it, encoded once and shared by their
 * queues. Immutable.
 */
public final class SharedMessage {
  private final byte[] head;
  private final byte[] body;

  public SharedMessage(String id, Map<String, String> headers, byte[] body) {
    StringBuilder text = new StringBuilder(256);
    Version.V1_2.appendHeader(text, "message-id", id);
    headers.forEach((name, value) -> Version.V1_2.appendHeader(text, name, value));
    text.append("content-length:").append(body.length).append("\n\n");
    this.head = text.toString().getBytes(StandardCharsets.UTF_8);
    this.body = body;
  }

  /** Returns the shared headers, and the blank line after them. */
  byte[] head(Version version) {
    return version.rewrite(head);
  }

  byte[] body() {
    return body;
  }

  int size() {
    return head.length + body.length;
  }
}
