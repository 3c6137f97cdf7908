package io.canopy.format;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableMap;
import com.google.common.net.InetAddresses;
import io.canopy.filter.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Names, literals and conditions on text. A column is cast to {@code text}, so that it may be an
 * enum or a uuid, and is compared in the collation "C", which goes by code point.
 */
final class PostgreSqlTexts {
  private static final CharMatcher ESCAPED =
      CharMatcher.javaIsoControl().or(CharMatcher.anyOf("\\\u2028\u2029"));
  private static final Pattern UUID = Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");

  /** Each character past ASCII that folding changes, with what it becomes. */
  private static final Supplier<Map<String, String>> FOLDS =
      Suppliers.memoize(
          () ->
              IntStream.rangeClosed(Ascii.MAX + 1, Character.MAX_CODE_POINT)
                  .filter(
                      point ->
                          Character.isLowerCase(point)
                              || Character.isUpperCase(point)
                              || Character.isTitleCase(point))
                  .mapToObj(Character::toString)
                  .filter(letter -> !fold(letter).equals(letter))
                  .collect(ImmutableMap.toImmutableMap(letter -> letter, PostgreSqlTexts::fold)));

  private PostgreSqlTexts() {}

  /** Returns a quoted name. One that no column can have comes out with U+0000. */
  static String column(String name) {
    String quoted = '"' + (name.isEmpty() ? "\0" : name.replace("\"", "\"\"")) + '"';
    return ESCAPED.matchesNoneOf(name) ? quoted : "U&" + escaped(quoted, "\\%04X");
  }

  /** An escape string means the same whatever {@code standard_conforming_strings} is. */
  static String literal(Object value) {
    String quoted = "'" + value.toString().replace("'", "''") + "'";
    return ESCAPED.matchesNoneOf(quoted) ? quoted : "E" + escaped(quoted, "\\u%04X");
  }

  private static String escaped(String text, String format) {
    StringBuilder escaped = new StringBuilder();
    text.chars()
        .forEach(
            unit ->
                escaped.append(
                    unit == '\\'
                        ? "\\\\"
                        : unit != 0 && ESCAPED.matches((char) unit)
                            ? format.formatted(unit)
                            : String.valueOf((char) unit)));
    return escaped.toString();
  }

  static String in(
      String subject, List<?> values, boolean negated, Function<Object, String> print) {
    return values.size() == 1
        ? subject + (negated ? " <> " : " = ") + print.apply(values.get(0))
        : values.stream()
            .map(print)
            .collect(Collectors.joining(", ", subject + (negated ? " NOT IN (" : " IN ("), ")"));
  }

  /** Returns a new list with a comparison for each end. */
  static List<String> ends(String subject, Term.Range range, Function<Object, String> print) {
    List<String> ends = new ArrayList<>();
    range
        .lower()
        .ifPresent(
            end -> ends.add(subject + (end.closed() ? " >= " : " > ") + print.apply(end.value())));
    range
        .upper()
        .ifPresent(
            end -> ends.add(subject + (end.closed() ? " <= " : " < ") + print.apply(end.value())));
    return ends;
  }

  static String byCodePoint(String name) {
    return column(name) + "::text COLLATE \"C\"";
  }

  /**
   * Returns alternatives. A uuid or an address is compared with no cast, which a row filter would
   * refuse for the one, and which would add {@code /32} to the other.
   */
  static List<String> list(Term.OneOf list) {
    if (list.negated()) {
      return List.of(in(byCodePoint(list.name()), list.values(), true, PostgreSqlTexts::literal));
    }
    return list.values().stream()
        .map(Object::toString)
        .filter(text -> text.indexOf('\0') < 0)
        .collect(
            Collectors.groupingBy(
                text ->
                    UUID.matcher(text).matches() || InetAddresses.isInetAddress(text)
                        ? ""
                        : "::text",
                TreeMap::new,
                Collectors.toList()))
        .entrySet()
        .stream()
        .map(
            group ->
                in(
                    column(list.name()) + group.getKey(),
                    group.getValue(),
                    false,
                    PostgreSqlTexts::literal))
        .toList();
  }

  /**
   * Returns null where case is ignored and characters are counted, since folding changes counts.
   */
  static @Nullable String like(Term.Like like) {
    String not = like.negated() ? " NOT" : "";
    if (!like.ignoresCase()) {
      return byCodePoint(like.name()) + not + " LIKE " + literal(like.pattern());
    } else if (like.pattern().replaceAll("(?s)\\\\.", "").contains("_")) {
      return null;
    }
    String pattern = fold(like.pattern());
    return foldedFor(pattern, byCodePoint(like.name())) + not + " ILIKE " + literal(pattern);
  }

  private static String fold(String text) {
    return text.toUpperCase(Locale.ROOT).replace('Σ', 'σ').toLowerCase(Locale.ROOT);
  }

  /**
   * In "C" only ASCII is folded, so any other letter that matters to a pattern is folded by hand.
   */
  private static String foldedFor(String pattern, String text) {
    String folded = text;
    StringBuilder from = new StringBuilder();
    StringBuilder to = new StringBuilder();
    for (Map.Entry<String, String> fold : FOLDS.get().entrySet()) {
      String letters = fold.getValue();
      if (!pattern.contains(fold.getKey()) && !mayMeet(pattern, letters)) {
        continue;
      }
      if (letters.codePointCount(0, letters.length()) == 1) {
        from.append(fold.getKey());
        to.append(letters);
      } else {
        folded = "replace(%s, %s, %s)".formatted(folded, literal(fold.getKey()), literal(letters));
      }
    }
    return from.isEmpty()
        ? folded
        : "translate(%s, %s, %s)".formatted(folded, literal(from), literal(to));
  }

  /**
   * Tells whether a pattern asks for some letters, or for a part of them and leaves the rest open.
   */
  private static boolean mayMeet(String pattern, String letters) {
    for (int from = 0; from < letters.length(); from++) {
      for (int to = from + 1; to <= letters.length(); to++) {
        if (pattern.contains(
            (from > 0 ? "%" : "")
                + letters.substring(from, to)
                + (to < letters.length() ? "%" : ""))) {
          return true;
        }
      }
    }
    return false;
  }
}
