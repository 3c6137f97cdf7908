package io.canopy.filter.selector;

import com.google.common.base.Ascii;
import io.canopy.filter.notation.Literals;

/**
 * A word, literal or symbol of a selector.
 *
 * @param text a keyword in upper case, a string or name without its quotes, or else as written
 * @param start the index of its first character
 * @param end the index after its last
 */
record Token(Kind kind, String text, int start, int end) {

  enum Kind {
    /** A reserved word or a symbol. */
    FIXED,
    WORD,
    QUOTED_NAME,
    STRING,
    NUMBER,
    END
  }

  /** Tells whether this is the given symbol or reserved word. */
  boolean is(String fixed) {
    return kind == Kind.FIXED && text.equals(fixed);
  }

  /** Tells whether this is the given word, in any letter case and without quotes. */
  boolean isWord(String word) {
    return kind == Kind.WORD && Ascii.equalsIgnoreCase(text, word);
  }

  /** Names this token in a message. */
  String describe() {
    String shown = Ascii.truncate(text, 40, "...");
    return switch (kind) {
      case END -> "the end";
      case STRING -> "the string " + Literals.string(shown);
      case QUOTED_NAME -> "the name " + Literals.name(shown);
      default -> "'" + shown + "'";
    };
  }
}
