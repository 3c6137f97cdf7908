package io.canopy.filter;

import com.google.common.base.Splitter;
import com.google.re2j.Pattern;
import java.util.List;

/** Regular expressions by RE2J, and topics by their specifications, level by level. */
final class NaivePatterns {
  private NaivePatterns() {}

  static boolean fits(String text, String operator, String pattern) {
    return switch (operator) {
      case "REGEXP" -> Pattern.compile(pattern).matcher(text).find();
      case "LIKE TOPIC" ->
          !(text.startsWith("$") && "+#".indexOf(pattern.charAt(0)) >= 0)
              && fits(levels(text, '/'), levels(pattern, '/'), "+", "#");
      default ->
          !levels(text, '.').contains("")
              && fits(levels(text, '.'), levels(pattern, '.'), "*", ">");
    };
  }

  private static List<String> levels(String text, char separator) {
    return Splitter.on(separator).splitToList(text);
  }

  private static boolean fits(List<String> text, List<String> pattern, String one, String rest) {
    if (pattern.equals(List.of(rest))) {
      return rest.equals("#") || !text.isEmpty();
    } else if (text.isEmpty() || pattern.isEmpty()) {
      return text.equals(pattern);
    }
    return (pattern.get(0).equals(one) || pattern.get(0).equals(text.get(0)))
        && fits(text.subList(1, text.size()), pattern.subList(1, pattern.size()), one, rest);
  }
}
