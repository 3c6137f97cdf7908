package io.canopy.filter.selector;

import com.google.common.base.Ascii;
import io.canopy.filter.formula.Relation;
import io.canopy.filter.notation.Spelling;
import io.canopy.filter.selector.Token.Kind;
import java.util.List;
import java.util.stream.Stream;

/** Says what was probably meant, where a selector has a common mistake. */
public final class Repairs {
  private static final List<String> KEYWORDS =
      List.of("AND", "OR", "NOT", "BETWEEN", "LIKE", "ILIKE", "REGEXP", "IN", "IS");

  private Repairs() {}

  /** Explains a character that starts no token. */
  static String ofSymbol(String text, int at) {
    int point = text.codePointAt(at);
    return switch (point) {
      case '=' -> "'==' is not an operator; write =";
      case '&' -> "write AND in place of " + (text.startsWith("&&", at) ? "&&" : "&");
      case '|' -> "write OR in place of " + (text.startsWith("||", at) ? "||" : "|");
      case '!' ->
          text.startsWith("!~", at) ? "write NOT REGEXP in place of !~" : "write NOT in place of !";
      case '~' ->
          "write REGEXP in place of ~; to ignore case, start the pattern with (?i), or write ILIKE";
      case '‘', '’' -> "this is a curly quote; write a straight '";
      case '“', '”' -> "this is a curly quote; write ' around a string, or \" around a name";
      case '`' -> "write a string in 'single quotes', and a name in \"double quotes\"";
      case '[', '{' ->
          "unexpected '%c'; a list goes in round brackets, as in x IN (1, 2)".formatted(point);
      case '≤' -> "write <= in place of ≤";
      case '≥' -> "write >= in place of ≥";
      case '≠' -> "write <> in place of ≠";
      default ->
          point > ' ' && point < 127
              ? "unexpected '%c'; a name that holds it needs \"double quotes\"".formatted(point)
              : "unexpected character U+%04X".formatted(point);
    };
  }

  /** Explains a word before a bracket that is no function. */
  static String ofFunction(Token word) {
    String advice =
        switch (Ascii.toUpperCase(word.text())) {
          case "LOWER", "UPPER", "LCASE", "UCASE" -> "to ignore case, write x ILIKE 'text'";
          case "REGEXP", "REGEXP_LIKE", "REGEXP_CONTAINS", "REGEXP_MATCHES" ->
              "write x REGEXP 'pattern'";
          default -> "there are DISTANCE and INSIDE, and for text LIKE, ILIKE and REGEXP";
        };
    return word.describe() + " is not a function; " + advice;
  }

  /** Returns advice, or nothing, on a token that stands where an operator or the end should. */
  static String ofLeftover(Token token) {
    if (token.is(")")) {
      return "; no bracket is open";
    } else if (token.is(",")) {
      return "; decimals take a point, and conditions are joined with AND or OR";
    } else if (Stream.of(Relation.values()).map(Relation::symbol).anyMatch(token::is)) {
      return "; comparisons do not chain, so join two with AND or write BETWEEN";
    } else if (token.kind() != Kind.WORD) {
      return "";
    }
    String word = Ascii.toUpperCase(token.text()).replace("_", "");
    return switch (word) {
      case "STARTSWITH", "BEGINSWITH", "STARTS" -> "; write LIKE 'text%' for a prefix";
      case "ENDSWITH", "ENDS" -> "; write LIKE '%text' for a suffix";
      case "CONTAINS" -> "; write LIKE '%text%' for a substring, or = for an element of a list";
      case "MATCH", "MATCHES", "REGEX", "RLIKE", "SIMILAR" ->
          "; write REGEXP for a regular expression";
      case "EQ", "EQUALS" -> "; write =";
      default ->
          Spelling.nearest(word, KEYWORDS)
              .map(keyword -> "; did you mean " + keyword + "?")
              .orElse("; join conditions with AND or OR, and quote a \"name with spaces\"");
    };
  }

  /** Returns the index at which a selector that parses first names an attribute, or else 0. */
  public static int indexOfName(String selector, String name) {
    Lexer lexer = new Lexer(selector);
    for (Token token = lexer.next(); token.kind() != Kind.END; token = lexer.next()) {
      if ((token.kind() == Kind.WORD || token.kind() == Kind.QUOTED_NAME)
          && token.text().equals(name)) {
        return token.start();
      }
    }
    return 0;
  }
}
