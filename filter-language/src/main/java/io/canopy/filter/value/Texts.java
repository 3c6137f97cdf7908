package io.canopy.filter.value;

import com.google.common.base.Ascii;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The order of text, and the ways to look at it. */
public final class Texts {
  /** The JDK changes case in quadratic time where the length changes, so it gets short pieces. */
  private static final int FOLDED_AT_ONCE = 128;

  private Texts() {}

  /** Returns the text of a string or of untyped text, and null for any other value. */
  public static @Nullable String of(Object value) {
    return value instanceof String || value instanceof Untyped ? value.toString() : null;
  }

  /** Tells whether all surrogates are in pairs, as those in the strings of a filter must be. */
  public static boolean isWellFormed(String text) {
    for (int at = 0; at < text.length(); at++) { // The JIT drops this loop for Latin-1 text.
      if (Character.isSurrogate(text.charAt(at))
          && Character.isBmpCodePoint(text.codePointAt(at))
          && Character.isBmpCodePoint(text.codePointBefore(at + 1))) {
        return false;
      }
    }
    return true;
  }

  /** Compares by code point, where {@link String#compareTo} would go by UTF-16 unit. */
  public static int compare(String a, String b) {
    int shared = sharedLength(a, b);
    if (shared == a.length() || shared == b.length()) {
      return a.length() - b.length();
    }
    return rank(a.charAt(shared)) - rank(b.charAt(shared));
  }

  private static int rank(char unit) {
    return Character.isSurrogate(unit) ? unit + Character.MIN_SUPPLEMENTARY_CODE_POINT : unit;
  }

  /** Returns how many UTF-16 units the two have in common at their start. */
  public static int sharedLength(String a, String b) {
    int limit = Math.min(a.length(), b.length());
    int at = 0;
    while (at < limit && a.charAt(at) == b.charAt(at)) {
      at++;
    }
    return at;
  }

  /**
   * Upper-cases and then lower-cases. The final sigma becomes the ordinary one, or a prefix would
   * fold differently from the word that it starts.
   */
  public static String fold(String text) {
    int units = 0;
    for (int at = 0; at < text.length(); at++) {
      units |= text.charAt(at);
    }
    if (units <= Ascii.MAX) {
      return text.toLowerCase(Locale.ROOT);
    }
    if (text.length() <= FOLDED_AT_ONCE) {
      return foldPiece(text);
    }
    StringBuilder folded = new StringBuilder(text.length());
    for (int from = 0, to; from < text.length(); from = to) {
      to = Math.min(from + FOLDED_AT_ONCE, text.length());
      to -= to < text.length() && Character.isHighSurrogate(text.charAt(to - 1)) ? 1 : 0;
      folded.append(foldPiece(text.substring(from, to)));
    }
    return folded.toString();
  }

  private static String foldPiece(String text) {
    return text.toUpperCase(Locale.ROOT).replace('Σ', 'σ').toLowerCase(Locale.ROOT);
  }

  /** Returns text that folds to the given folded text. Only the capital sharp s folds to ß. */
  public static String unfold(String folded) {
    return folded.replace('ß', 'ẞ');
  }

  /** Reverses by code point. */
  public static String reverse(String text) {
    return new StringBuilder(text).reverse().toString();
  }

  /** Returns the first text after all that start with the prefix, or null if there is none. */
  public static @Nullable String firstPast(String prefix) {
    for (int end = prefix.length(); end > 0; end -= 2) {
      int last = prefix.codePointBefore(end);
      if (last != Character.MAX_CODE_POINT) {
        int next = last + 1 == Character.MIN_SURROGATE ? Character.MAX_SURROGATE + 1 : last + 1;
        return prefix.substring(0, end - Character.charCount(last)) + Character.toString(next);
      }
    }
    return null;
  }
}
