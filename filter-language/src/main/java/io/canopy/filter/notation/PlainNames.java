package io.canopy.filter.notation;

import com.google.common.base.Ascii;
import java.util.Set;

/** Says which names can be written without quotes. */
public final class PlainNames {
  /** The words that JMS reserves. Ours are keywords only where no name could stand. */
  public static final Set<String> RESERVED =
      Set.of("AND", "BETWEEN", "ESCAPE", "FALSE", "IN", "IS", "LIKE", "NOT", "NULL", "OR", "TRUE");

  private PlainNames() {}

  static boolean isPlain(String name) {
    return !name.isEmpty()
        && Character.isJavaIdentifierStart(name.codePointAt(0))
        && wordEnd(name, 0) == name.length()
        && !RESERVED.contains(Ascii.toUpperCase(name));
  }

  /** Returns the index after the word, dots included, that starts at an index. */
  public static int wordEnd(String text, int start) {
    int end = start;
    while (isInWord(text, end) || (text.startsWith(".", end) && isInWord(text, end + 1))) {
      end += Character.charCount(text.codePointAt(end));
    }
    return end;
  }

  public static boolean isInWord(String text, int index) {
    int point = index < text.length() ? text.codePointAt(index) : ' ';
    return Character.isJavaIdentifierPart(point) && !Character.isIdentifierIgnorable(point);
  }
}
