package io.canopy.format.filterfile;

import com.google.common.base.CharMatcher;
import java.util.regex.Pattern;

/**
 * Undoes what a word processor does to quotes. Inside straight quotes a curly one is the user's own
 * text, and stays. The length never changes, so places in the result are places in the line.
 */
public final class CurlyQuotes {
  private static final CharMatcher CURLY = CharMatcher.anyOf("‘’‚“”„");

  /** An apostrophe in a word, as in {@code Ann's}, opens nothing. */
  private static final String OUTSIDE_A_WORD = "(?:(?<!\\p{L})|(?<=(?i:like)))";

  private static final Pattern QUOTATION =
      Pattern.compile(
          OUTSIDE_A_WORD
              + "'[^']*+'|\"[^\"]*+\""
              + ("|(?:[‘‚]|" + OUTSIDE_A_WORD + "’)([^‘’']*+)[‘’']")
              + "|[“”„]([^“”\"]*+)[“”\"]");

  private CurlyQuotes() {}

  public static String straighten(String text) {
    if (CURLY.matchesNoneOf(text)) {
      return text;
    }
    StringBuilder straight = new StringBuilder(text);
    QUOTATION
        .matcher(text)
        .results()
        .filter(quotation -> quotation.start(1) >= 0 || quotation.start(2) >= 0)
        .forEach(
            quotation -> {
              char quote = quotation.start(1) >= 0 ? '\'' : '"';
              straight.setCharAt(quotation.start(), quote);
              straight.setCharAt(quotation.end() - 1, quote);
            });
    return straight.toString();
  }

  /**
   * JSON has escaped quotes in its strings, so it is left alone unless its own quotes are curly.
   */
  public static String straightenJson(String text) {
    return text.indexOf('"') >= 0 ? text : CharMatcher.anyOf("“”„").replaceFrom(text, '"');
  }
}
