package io.canopy.filter.formula;

import io.canopy.filter.set.Line;
import io.canopy.filter.value.Numbers;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import org.jspecify.annotations.Nullable;

/** The operations on numbers: exact on integers, and those of doubles on all else. */
public enum Arithmetic {
  PLUS("+"),
  MINUS("-"),
  TIMES("*"),
  DIVIDE("/"),
  REMAINDER("%");

  /** A larger integer becomes infinite, as a double does, which keeps a long product linear. */
  private static final int LARGEST_INTEGER_BITS = 4096;

  private final String symbol;

  Arithmetic(String symbol) {
    this.symbol = symbol;
  }

  public String symbol() {
    return symbol;
  }

  /** Tells whether this binds as loosely as addition. */
  public boolean isAdditive() {
    return this == PLUS || this == MINUS;
  }

  boolean divides() {
    return this == DIVIDE || this == REMAINDER;
  }

  /** Returns the result, NaN if an operand is no number, or null (UNKNOWN) on division by zero. */
  @Nullable Number apply(Object left, Object right) {
    Number a = (Number) Line.NUMBER.read(left);
    Number b = (Number) Line.NUMBER.read(right);
    if (b instanceof Long divisor && divisor == 0 && divides()) {
      return null;
    } else if (a == null || b == null) {
      return Double.NaN;
    } else if (a instanceof Double || b instanceof Double) {
      return onDoubles(a.doubleValue(), b.doubleValue());
    }
    return isSmall(a) && isSmall(b)
        ? onSmall(a.longValue(), b.longValue())
        : onLarge(big(a), big(b));
  }

  private static boolean isSmall(Number number) {
    return number instanceof Long whole && whole == whole.intValue();
  }

  private static BigInteger big(Number whole) {
    return whole instanceof BigInteger big ? big : BigInteger.valueOf(whole.longValue());
  }

  private Number onSmall(long a, long b) {
    return switch (this) {
      case PLUS -> a + b;
      case MINUS -> a - b;
      case TIMES -> a * b;
      case DIVIDE -> onDoubles((double) a, (double) b);
      case REMAINDER -> a % b;
    };
  }

  private Number onLarge(BigInteger a, BigInteger b) {
    if (this == DIVIDE && a.remainder(b).signum() != 0) {
      return Numbers.of(new BigDecimal(a).divide(new BigDecimal(b), MathContext.DECIMAL128));
    }
    BigInteger result =
        switch (this) {
          case PLUS -> a.add(b);
          case MINUS -> a.subtract(b);
          case TIMES -> a.multiply(b);
          case DIVIDE -> a.divide(b);
          case REMAINDER -> a.remainder(b);
        };
    boolean staysBig =
        result.bitLength() >= Long.SIZE && result.bitLength() <= LARGEST_INTEGER_BITS;
    return staysBig ? result : Numbers.of(result);
  }

  private Number onDoubles(double a, double b) {
    return Numbers.of(
        switch (this) {
          case PLUS -> a + b;
          case MINUS -> a - b;
          case TIMES -> a * b;
          case DIVIDE -> a / b;
          case REMAINDER -> a % b;
        });
  }

  /** Compares two numbers, either of which may be an integer past 64 bits. Neither is NaN. */
  static int compare(Number a, Number b) {
    if (!(a instanceof BigInteger || b instanceof BigInteger)) {
      return Numbers.compare(a, b);
    }
    if (a instanceof Double x && x.isInfinite()) {
      return x > 0 ? 1 : -1;
    }
    return b instanceof Double y && y.isInfinite() ? -compare(b, a) : exact(a).compareTo(exact(b));
  }

  private static BigDecimal exact(Number number) {
    return number instanceof Double real ? new BigDecimal(real) : new BigDecimal(big(number));
  }
}
