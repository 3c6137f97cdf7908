package io.canopy.filter.notation;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import io.canopy.filter.value.Numbers;
import io.canopy.filter.value.SyntaxError;
import java.time.Instant;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads and writes the literals and names of selectors. */
public final class Literals {
  private static final Pattern ESCAPE =
      Pattern.compile("\\\\(?:(\\\\)|(\\p{XDigit}{4})|\\+((?:0\\p{XDigit}|10)\\p{XDigit}{4}))?");

  private static final CharMatcher PLAIN = CharMatcher.inRange(' ', '~');

  private Literals() {}

  /** Reads the inside of SQL's {@code U&'...'}. */
  public static String unescape(String content, int start) {
    return ESCAPE
        .matcher(content)
        .replaceAll(
            escape -> {
              String digits = escape.group(2) != null ? escape.group(2) : escape.group(3);
              if (digits == null && escape.group(1) == null) {
                throw new SyntaxError(
                    start,
                    "in U&'...' a backslash starts \\\\, \\XXXX or \\+XXXXXX, in hexadecimal");
              }
              return Matcher.quoteReplacement(
                  digits == null ? "\\" : Character.toString(Integer.parseInt(digits, 16)));
            });
  }

  /** Writes a number, a string, a boolean or an {@code Instant}. */
  public static String print(Object literal) {
    if (literal instanceof Number number) {
      return Numbers.print(number);
    } else if (literal instanceof Boolean truth) {
      return truth ? "TRUE" : "FALSE";
    } else if (literal instanceof Instant time) {
      String text = time.toString();
      return text.endsWith("T00:00:00Z")
          ? "DATE '" + text.substring(0, text.indexOf('T')) + "'"
          : "TIMESTAMP '" + text + "'";
    }
    return string((String) literal);
  }

  /** Writes a name, in double quotes if it needs them. */
  public static String name(String name) {
    return PlainNames.isPlain(name) ? name : quote(name, "\"");
  }

  /** Writes a string on one line, in characters that any file can hold. */
  public static String string(String text) {
    return quote(text, "'");
  }

  private static String quote(String text, String quote) {
    String doubled = text.replace(quote, quote + quote);
    if (PLAIN.matchesAllOf(text) || text.codePoints().noneMatch(Literals::needsEscape)) {
      return quote + doubled + quote;
    }
    return doubled
        .replace("\\", "\\\\")
        .codePoints()
        .mapToObj(
            point -> needsEscape(point) ? "\\%04X".formatted(point) : Character.toString(point))
        .collect(joining("", "U&" + quote, quote));
  }

  /** Tells whether a character cannot stand as it is on a line of a file. */
  public static boolean needsEscape(int point) {
    int type = Character.getType(point);
    return type == Character.CONTROL
        || type == Character.SURROGATE
        || type == Character.LINE_SEPARATOR
        || type == Character.PARAGRAPH_SEPARATOR;
  }
}
