package io.canopy.format.filterfile;

import io.canopy.format.file.Fault;
import io.canopy.format.json.JsonOutput;
import io.canopy.format.json.JsonSyntax;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A line of the form {@code name: selector}. A selector has colons only in quotes, so a colon
 * before any quote ends a name.
 */
public final class SelectorLine {
  private static final Pattern QUOTED_NAME =
      Pattern.compile("\\s*+(\"(?:[^\"\\\\]++|\\\\.)*+\")\\s*+:");

  /** An apostrophe within a word, as in {@code Ann's}, opens no string. */
  private static final Pattern PLAIN_NAME =
      Pattern.compile("((?:[^'\":]++|(?<=\\p{L})(?<!(?i:like))'(?=\\p{L}))*+):");

  /** In {@code mac = aa:bb} the quotes were forgotten, and {@code bb} is not the selector. */
  private static final Pattern UNQUOTED_VALUE = Pattern.compile("[^:=<>]*+[=<>][^:]*+:\\S");

  /**
   * TeleScope values need no quotes, so the colons of {@code PREFIX e 2001:db8::/32} end no name.
   */
  private static final Pattern BARE_VALUE =
      Pattern.compile("[^:]*?(?:[=!<>%][^:=!<>%]*+|\\s[elm]\\s++\\p{XDigit}*+):\\S");

  private static final Pattern NEEDS_NO_QUOTES =
      Pattern.compile("[\\p{L}\\p{N}_](?:[\\p{L}\\p{N}_ ./@+-]*[\\p{L}\\p{N}_])?");

  private SelectorLine() {}

  public static FilterLine parse(long line, String text, boolean isTeleScope) {
    Matcher quoted = QUOTED_NAME.matcher(text);
    if (quoted.lookingAt()) {
      return named(JsonSyntax.unquote(quoted.group(1)), text, quoted.end());
    }
    Matcher plain = PLAIN_NAME.matcher(text);
    Pattern colonInValue = isTeleScope ? BARE_VALUE : UNQUOTED_VALUE;
    if (!plain.lookingAt() || colonInValue.matcher(text).lookingAt()) {
      return new FilterLine.Source(null, false, text, index -> index);
    } else if (plain.group(1).isBlank()) {
      return new FilterLine.Malformed(
          null, Fault.at(line, text, plain.end(1), "write a name before the colon, or no colon"));
    }
    return named(plain.group(1).strip(), text, plain.end());
  }

  private static FilterLine named(String name, String text, int afterColon) {
    String selector = text.substring(afterColon).stripLeading();
    int start = text.length() - selector.length();
    return new FilterLine.Source(name, false, selector, index -> start + index);
  }

  public static String printName(String name) {
    return NEEDS_NO_QUOTES.matcher(name).matches() ? name : JsonOutput.of(name);
  }
}
