package io.canopy.format.dialect;

import com.google.common.base.Ascii;
import io.canopy.filter.notation.Literals;
import io.canopy.filter.value.Network;
import io.canopy.filter.value.NetworkText;
import io.canopy.filter.value.Numbers;
import io.canopy.filter.value.SyntaxError;
import io.canopy.filter.value.Texts;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads single values, and refuses those that a selector refuses. */
final class Scalars {
  private static final Pattern ZERO = Pattern.compile("[-+0.]*+([eE].*)?");
  private static final int LONGEST_SHOWN = 40;

  private Scalars() {}

  /** Returns the number that decimal text stands for, or null if the text is no number. */
  static @Nullable Number number(String text, int start) {
    Number number = Numbers.parse(text);
    if (number != null
        && (Double.isInfinite(number.doubleValue())
            || (number.doubleValue() == 0 && !ZERO.matcher(text).matches()))) {
      throw new SyntaxError(
          start, shown(text) + " is out of the range of a double; as text, it needs quotes");
    }
    return number;
  }

  static String text(String text, int start) {
    if (!Texts.isWellFormed(text)) {
      throw new SyntaxError(start, "this string holds half of a surrogate pair, which is no text");
    }
    return text;
  }

  static Network network(String text, int start) {
    Network network = NetworkText.parse(text);
    if (network == null) {
      throw new SyntaxError(
          start, shown(text) + " is not a network such as 10.0.0.0/8 or 2001:db8::/32");
    }
    return network;
  }

  /** Returns a user's text as a message quotes it. */
  static String shown(String text) {
    return Literals.string(Ascii.truncate(text, LONGEST_SHOWN, "..."));
  }
}
