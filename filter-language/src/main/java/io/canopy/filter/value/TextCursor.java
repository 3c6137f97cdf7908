package io.canopy.filter.value;

import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A place in the text of a literal that has a syntax of its own, such as a pattern. */
public final class TextCursor {
  private final String text;
  private int at;

  public TextCursor(String text) {
    this.text = text;
  }

  public int index() {
    return at;
  }

  public boolean isAtEnd() {
    return at == text.length();
  }

  /** Returns the UTF-16 unit so far ahead, or -1 past the end. */
  public int peek(int ahead) {
    return at + ahead < text.length() ? text.charAt(at + ahead) : -1;
  }

  public boolean sees(String next) {
    return text.startsWith(next, at);
  }

  /** Returns the next code point, and moves on. */
  public int take() {
    int point = text.codePointAt(at);
    at += Character.charCount(point);
    return point;
  }

  /** Moves past a text if it comes next. */
  public boolean skip(String next) {
    boolean found = sees(next);
    at += found ? next.length() : 0;
    return found;
  }

  /** Moves past what a pattern matches here and returns it, or else returns null. */
  public @Nullable MatchResult skip(Pattern pattern) {
    java.util.regex.Matcher matcher = pattern.matcher(text).region(at, text.length());
    if (!matcher.lookingAt()) {
      return null;
    }
    at = matcher.end();
    return matcher;
  }

  /** Returns the error for a mistake that starts here. */
  public SyntaxError mistake(String reason) {
    return new SyntaxError(at, reason);
  }
}
