package io.canopy.filter.selector;

import com.google.common.base.Ascii;
import io.canopy.filter.value.Numbers;
import io.canopy.filter.value.SyntaxError;
import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the numbers of a selector, which JMS writes as Java does. Octal is refused. */
final class Numerals {
  private static final Pattern SEPARATOR = Pattern.compile("(?<=\\d)_+(?=\\d)");
  private static final Pattern HEX_SEPARATOR = Pattern.compile("(?<=[\\da-f])_+(?=[\\da-f])");
  private static final Pattern BITS = Pattern.compile("0(?:x([\\da-f]{1,16})|b([01]{1,64}))l?");
  private static final Pattern HEX_FRACTION =
      Pattern.compile("0x(?:[\\da-f]++\\.?|(?=\\.[\\da-f])\\.)[\\da-f]*+p[-+]?\\d++[fd]?");
  private static final Pattern OCTAL = Pattern.compile("0\\d+l?");
  private static final Pattern ZERO = Pattern.compile("0x[0.]*p.*|0b0+l?|0x0+l?|[0.]*(e.*|[lfd])?");

  private Numerals() {}

  static Number read(Token token) {
    String text = Ascii.toLowerCase(token.text());
    if (text.indexOf('_') >= 0) {
      text = (text.startsWith("0x") ? HEX_SEPARATOR : SEPARATOR).matcher(text).replaceAll("");
    }
    Number number = text.startsWith("0x") || text.startsWith("0b") ? inBits(text) : decimal(text);
    if (number == null) {
      throw mistake(
          token,
          "is not a number; a string needs 'single quotes', and a name that starts with a digit"
              + " \"double quotes\"");
    } else if (text.startsWith("0") && OCTAL.matcher(text).matches()) {
      throw mistake(
          token,
          "is octal to JMS and decimal to others; drop the leading zero, or quote it as a string");
    }
    double size = number.doubleValue();
    if (Double.isInfinite(size) || (size == 0 && !ZERO.matcher(text).matches())) {
      throw mistake(token, "is out of the range of a double");
    }
    return number;
  }

  private static @Nullable Number decimal(String text) {
    char suffix = text.charAt(text.length() - 1);
    if (suffix == 'l' && (text.indexOf('.') >= 0 || text.indexOf('e') >= 0)) {
      return null;
    }
    return Numbers.parse("lfd".indexOf(suffix) >= 0 ? text.substring(0, text.length() - 1) : text);
  }

  private static @Nullable Number inBits(String text) {
    Matcher integer = BITS.matcher(text);
    if (integer.matches()) {
      boolean hex = integer.group(1) != null;
      return Numbers.of(new BigInteger(integer.group(hex ? 1 : 2), hex ? 16 : 2));
    }
    return HEX_FRACTION.matcher(text).matches() ? Numbers.of(Double.parseDouble(text)) : null;
  }

  private static SyntaxError mistake(Token token, String cause) {
    return new SyntaxError(token.start(), token.describe() + " " + cause);
  }
}
