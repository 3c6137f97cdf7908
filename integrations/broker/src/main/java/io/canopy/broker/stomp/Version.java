package io.canopy.broker.stomp;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.primitives.Bytes;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The versions that are spoken. 1.1 has no escape for a carriage return. 1.0 has none at all, so a
 * line break in a header reaches its clients as it is written in 1.2. Its own examples put a space
 * after a header's colon, which is therefore dropped.
 */
public enum Version {
  V1_2("1.2", "\\:\n\r"),
  V1_1("1.1", "\\:\n"),
  V1_0("1.0", "");

  /** The value of a {@code version} header that lists them all. */
  public static final String ALL = "1.0,1.1,1.2";

  /** What follows the backslash, for each escaped character in turn. */
  private static final String LETTERS = "\\cnr";

  private final String number;
  private final String escaped;

  Version(String number, String escaped) {
    this.number = number;
    this.escaped = escaped;
  }

  /** Returns the highest version that an {@code accept-version} header lists, if any. */
  public static @Nullable Version negotiate(String accepted) {
    List<String> numbers = Splitter.on(',').trimResults().splitToList(accepted);
    for (Version version : values()) {
      if (numbers.contains(version.number)) {
        return version;
      }
    }
    return null;
  }

  /** Appends a header's line. */
  public StringBuilder appendHeader(StringBuilder head, String name, String value) {
    if (this == V1_0) {
      return V1_2.escape(head, name).append(':').append(value.replace("\n", "\\n")).append('\n');
    }
    return escape(escape(head, name).append(':'), value).append('\n');
  }

  /** Returns header lines of 1.2, and the blank line after them, as this version writes them. */
  public byte[] rewrite(byte[] head) {
    if (this == V1_2 || !Bytes.contains(head, (byte) '\\')) {
      return head;
    }
    StringBuilder lines = new StringBuilder();
    for (String line :
        Splitter.on('\n').omitEmptyStrings().split(new String(head, StandardCharsets.UTF_8))) {
      int colon = line.indexOf(':');
      appendHeader(
          lines,
          requireNonNull(V1_2.unescape(line.substring(0, colon))),
          requireNonNull(V1_2.unescape(line.substring(colon + 1))));
    }
    return lines.append('\n').toString().getBytes(StandardCharsets.UTF_8);
  }

  private StringBuilder escape(StringBuilder head, String text) {
    int copied = 0;
    for (int i = 0; i < text.length(); i++) {
      char unit = text.charAt(i);
      int kind = unit == '\\' || unit == ':' || unit <= '\r' ? escaped.indexOf(unit) : -1;
      if (kind >= 0) {
        head.append(text, copied, i).append('\\').append(LETTERS.charAt(kind));
        copied = i + 1;
      }
    }
    return copied == 0 ? head.append(text) : head.append(text, copied, text.length());
  }

  /** Returns what part of a header stands for, or null if it has an undefined escape. */
  public @Nullable String unescape(String text) {
    if (this == V1_0) {
      return text.strip();
    }
    int backslash = text.indexOf('\\');
    if (backslash < 0) {
      return text;
    }
    StringBuilder plain = new StringBuilder(text.length());
    int copied = 0;
    for (; backslash >= 0; backslash = text.indexOf('\\', copied)) {
      int kind = backslash + 1 < text.length() ? LETTERS.indexOf(text.charAt(backslash + 1)) : -1;
      if (kind < 0 || kind >= escaped.length()) {
        return null;
      }
      plain.append(text, copied, backslash).append(escaped.charAt(kind));
      copied = backslash + 2;
    }
    return plain.append(text, copied, text.length()).toString();
  }

  @Override
  public String toString() {
    return number;
  }
}
