package io.canopy.filter;

import com.google.common.net.InetAddresses;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;

/** The {@link Oracle}'s operations on single values. Untyped text is any text but a String. */
final class NaiveValues {
  private static final Pattern INTEGER = Pattern.compile("[-+]?\\d+");
  private static final Pattern DECIMAL = Pattern.compile("[-+]?\\d+(\\.\\d+)?(e\\d+)?");

  private NaiveValues() {}

  static boolean relate(Object a, String relation, Object b) {
    boolean equality = relation.equals("=") || relation.equals("<>");
    Integer order =
        (a instanceof Boolean || b instanceof Boolean) && !equality ? null : order(a, b);
    return order != null && relation.contains(order < 0 ? "<" : order > 0 ? ">" : "=");
  }

  /** Returns null for values of different types. */
  private static Integer order(Object a, Object b) {
    if (number(a) != null && number(b) != null) {
      return exact(number(a)).compareTo(exact(number(b)));
    } else if (a instanceof CharSequence x && b instanceof CharSequence y) {
      return Arrays.compare(x.codePoints().toArray(), y.codePoints().toArray());
    } else if (truth(a) != null && truth(b) != null) {
      return truth(a).compareTo(truth(b));
    }
    return time(a) == null || time(b) == null ? null : time(a).compareTo(time(b));
  }

  private static boolean isUntyped(Object value) {
    return value instanceof CharSequence && !(value instanceof String);
  }

  private static Boolean truth(Object value) {
    boolean readable = value instanceof Boolean || isUntyped(value);
    return (readable && value.toString().matches("(?i)true|false"))
        ? Boolean.valueOf(value.toString())
        : null;
  }

  private static Instant time(Object value) {
    return value instanceof Instant time ? time : Topic.TIMES.get(value.toString());
  }

  /** Returns a BigInteger, a Double that is no 64-bit integer, or null for what is no number. */
  private static Number number(Object value) {
    if (value instanceof Double real) {
      boolean whole = real == Math.rint(real) && real >= -0x1p63 && real < 0x1p63;
      return real.isNaN() ? null : whole ? new BigDecimal(real).toBigInteger() : real;
    }
    String text = value instanceof Number || isUntyped(value) ? value.toString() : "";
    if (INTEGER.matcher(text).matches()) {
      return new BigInteger(text);
    }
    return DECIMAL.matcher(text).matches() ? number(Double.valueOf(text)) : null;
  }

  /** Returns NaN for what is no number. */
  static double real(Object value) {
    return number(value) == null ? Double.NaN : number(value).doubleValue();
  }

  private static BigDecimal exact(Number number) {
    if (number instanceof BigInteger whole) {
      return new BigDecimal(whole);
    }
    double real = number.doubleValue();
    return Double.isInfinite(real)
        ? new BigDecimal(real > 0 ? "1e9999" : "-1e9999")
        : new BigDecimal(real);
  }

  /** Returns null on division by zero, and NaN if an operand is no number. */
  static Number calculate(Object left, char operator, Object right) {
    Number a = number(left);
    Number b = number(right);
    if (BigInteger.ZERO.equals(b) && (operator == '/' || operator == '%')) {
      return null;
    } else if (a == null || b == null) {
      return Double.NaN;
    } else if (a instanceof BigInteger x && b instanceof BigInteger y) {
      return switch (operator) {
        case '+' -> x.add(y);
        case '-' -> x.subtract(y);
        case '*' -> x.multiply(y);
        case '%' -> x.remainder(y);
        default -> x.remainder(y).signum() == 0 ? x.divide(y) : nearestQuotient(x, y);
      };
    }
    return switch (operator) {
      case '+' -> a.doubleValue() + b.doubleValue();
      case '-' -> a.doubleValue() - b.doubleValue();
      case '*' -> a.doubleValue() * b.doubleValue();
      case '%' -> a.doubleValue() % b.doubleValue();
      default -> a.doubleValue() / b.doubleValue();
    };
  }

  private static Number nearestQuotient(BigInteger a, BigInteger b) {
    BigDecimal quotient = new BigDecimal(a).divide(new BigDecimal(b), new MathContext(80));
    BigInteger whole = quotient.setScale(0, RoundingMode.HALF_EVEN).toBigInteger();
    return whole.bitLength() > 53 && whole.bitLength() < 64
        ? whole
        : (Number) quotient.doubleValue();
  }

  static boolean fits(String text, String pattern, boolean ignoresCase) {
    int[] points = (ignoresCase ? fold(pattern) : pattern).codePoints().toArray();
    StringBuilder regex = new StringBuilder("(?s)");
    for (int i = 0; i < points.length; i++) {
      switch (points[i]) {
        case '%' -> regex.append(".*");
        case '_' -> regex.append('.');
        default ->
            regex.append(Pattern.quote(Character.toString(points[points[i] == '\\' ? ++i : i])));
      }
    }
    return (ignoresCase ? fold(text) : text).matches(regex.toString());
  }

  private static String fold(String text) {
    return text.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT).replace('ς', 'σ');
  }

  static boolean contained(String text, String operator, String network) {
    String own = bits(text);
    String other = bits(network);
    return own != null
        && (operator.startsWith("<") ? own.startsWith(other) : other.startsWith(own))
        && (operator.endsWith("=") || !own.equals(other));
  }

  /** Returns the family and the bits that count, or null if the text is no network. */
  private static String bits(String text) {
    String[] parts = text.split("/", -1);
    if (parts.length > 2 || !InetAddresses.isInetAddress(parts[0])) {
      return null;
    }
    byte[] bytes = InetAddresses.forString(parts[0]).getAddress();
    String bits = new BigInteger(1, bytes).setBit(8 * bytes.length).toString(2).substring(1);
    int length = parts.length == 2 ? Integer.parseInt(parts[1]) : bits.length();
    return bytes.length + ":" + bits.substring(0, length);
  }
}
