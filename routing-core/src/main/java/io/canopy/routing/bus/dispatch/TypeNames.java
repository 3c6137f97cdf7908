package io.canopy.routing.bus.dispatch;

import com.google.common.base.Ascii;
import io.canopy.filter.notation.Literals;
import org.jspecify.annotations.Nullable;

/**
 * The rule for the names of types. It is that of a literal NATS subject on every bus, so that a
 * program that runs in one process also runs on several.
 */
public final class TypeNames {
  /** Leaves ample room in the 4,096 bytes that a NATS server allows a protocol line. */
  private static final int LONGEST = 255;

  private TypeNames() {}

  /** Returns the name, or throws {@link IllegalArgumentException} with what is wrong with it. */
  public static String check(String name, String what) {
    String fault = fault(name);
    if (fault != null) {
      throw new IllegalArgumentException(
          "%s is no valid %s: %s; use words joined by dots, as in badge.sighting"
              .formatted(Literals.string(Ascii.truncate(name, 60, "...")), what, fault));
    }
    return name;
  }

  private static @Nullable String fault(String name) {
    if (name.length() > LONGEST) {
      return "it is longer than " + LONGEST + " characters";
    }
    int previous = '.';
    for (int at = 0; at < name.length(); at += Character.charCount(previous)) {
      int point = name.codePointAt(at);
      if (point == '*' || point == '>') {
        return "it has the wildcard " + (char) point;
      } else if (isBlank(point)) {
        return "it has a space or an unprintable character at position " + (at + 1);
      } else if (point == '.' && previous == '.') {
        return "it has an empty word";
      }
      previous = point;
    }
    return previous != '.' ? null : name.isEmpty() ? "it is empty" : "it ends with a dot";
  }

  private static boolean isBlank(int point) {
    return point <= ' '
        || (point > '~' && (Character.isSpaceChar(point) || Literals.needsEscape(point)));
  }
}
