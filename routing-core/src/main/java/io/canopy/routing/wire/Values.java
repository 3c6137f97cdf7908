package io.canopy.routing.wire;

import io.canopy.filter.set.Line;
import io.canopy.filter.value.Network;
import io.canopy.filter.value.Numbers;
import io.canopy.filter.value.Texts;
import io.canopy.filter.value.Times;
import java.time.Instant;

/**
 * Writes or reads the values of one set, in order. A value's line says its type, and its first byte
 * its form:
 *
 * <ul>
 *   <li>A boolean is only a form: 1 for false, 2 for true.
 *   <li>A number of form 1 to 16 is an integer over 10 to the power of the form less one. One of
 *       form 17 is the eight bytes of a double.
 *   <li>A text takes its first 0 to 7 units from the text before it, as the form's high three bits
 *       say. The low three are one more than the number of units that follow. If they are 7, a
 *       count of further units comes first.
 *   <li>A network, of form 1 for IPv4 or 2 for IPv6, is its length and the bytes that this covers.
 *   <li>A time, of form 1, is its seconds since 1970 and its nanoseconds.
 * </ul>
 */
final class Values {
  private static final int NO = 1;
  private static final int YES = 2;
  private static final int INTEGER = 1;
  private static final int DOUBLE = 17;
  private static final int TIME = 1;
  private static final int MOST_SHARED = 7;
  private static final int LONG_TEXT = 6;

  /** A double holds each exactly, so every machine divides to the same double. */
  private static final double[] POWERS_OF_TEN = {
    1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
  };

  private final Line line;
  private String lastText = "";

  Values(Line line) {
    this.line = line;
  }

  /** Writes a value, with what it stands for in the top bits of its first byte. */
  void write(int role, Object value, Output out) {
    if (value instanceof Boolean truth) {
      out.octet(role | (truth ? YES : NO));
    } else if (value instanceof Long whole) {
      out.octet(role | INTEGER);
      out.signed(whole);
    } else if (value instanceof Double real) {
      writeReal(role, real, out);
    } else if (value instanceof Network network) {
      int bytes = bytesOf(network.length());
      out.octet(role | (network.v6() ? YES : NO));
      out.unsigned(network.length());
      out.top(network.high(), Math.min(bytes, Long.BYTES));
      out.top(network.low(), bytes - Long.BYTES);
    } else if (value instanceof Instant time) {
      out.octet(role | TIME);
      out.signed(time.getEpochSecond());
      out.unsigned(time.getNano());
    } else {
      writeText(role, (String) value, out);
    }
  }

  private static void writeReal(int role, double real, Output out) {
    for (int places = 1; places < POWERS_OF_TEN.length; places++) {
      long digits = Math.round(real * POWERS_OF_TEN[places]);
      if (digits / POWERS_OF_TEN[places] == real) {
        out.octet(role | (INTEGER + places));
        out.signed(digits);
        return;
      }
    }
    out.octet(role | DOUBLE);
    out.top(Double.doubleToLongBits(real), Long.BYTES);
  }

  private void writeText(int role, String text, Output out) {
    int shared = Math.min(Texts.sharedLength(lastText, text), MOST_SHARED);
    int rest = text.length() - shared;
    out.octet(role | (shared << 3) | (1 + Math.min(rest, LONG_TEXT)));
    if (rest >= LONG_TEXT) {
      out.unsigned(rest - LONG_TEXT);
    }
    out.units(text, shared);
    lastText = text;
  }

  /** Reads the rest of a value whose form has been read. */
  Object read(int form, Input in) {
    return switch (line) {
      case PRESENCE -> throw in.refusal("has a value of no type");
      case BOOLEAN -> isYes(form, in);
      case NUMBER -> readNumber(form, in);
      case NETWORK -> readNetwork(isYes(form, in), in);
      case TIME -> readTime(form, in);
      case TEXT, REVERSED, FOLDED, FOLDED_REVERSED -> readText(form, in);
    };
  }

  private static boolean isYes(int form, Input in) {
    checkForm(form == NO || form == YES, in);
    return form == YES;
  }

  private static Number readNumber(int form, Input in) {
    checkForm(form >= INTEGER && form <= DOUBLE, in);
    if (form == INTEGER) {
      return in.signed();
    }
    double real =
        form == DOUBLE
            ? Double.longBitsToDouble(in.top(Long.BYTES))
            : in.signed() / POWERS_OF_TEN[form - INTEGER];
    if (!Double.isFinite(real)) {
      throw in.refusal("has a number that is not finite");
    }
    return Numbers.of(real);
  }

  private static Network readNetwork(boolean v6, Input in) {
    int length = in.atMost(v6 ? 128 : 32, "a network's length");
    int bytes = bytesOf(length);
    return new Network(v6, in.top(Math.min(bytes, Long.BYTES)), in.top(bytes - Long.BYTES), length);
  }

  private static Instant readTime(int form, Input in) {
    checkForm(form == TIME, in);
    long seconds = in.signed();
    int nanos = in.atMost(999_999_999, "a fraction of a second");
    if (seconds < Instant.MIN.getEpochSecond()
        || seconds > Instant.MAX.getEpochSecond()
        || !Times.hasFourDigitYear(Instant.ofEpochSecond(seconds))) {
      throw in.refusal("has a time outside the years 0 to 9999");
    }
    return Instant.ofEpochSecond(seconds, nanos);
  }

  private String readText(int form, Input in) {
    int shared = form >> 3;
    int rest = (form & 7) - 1;
    checkForm(rest >= 0 && shared <= lastText.length(), in);
    lastText =
        lastText.substring(0, shared) + in.units(rest < LONG_TEXT ? rest : rest + in.count());
    if (!Texts.isWellFormed(lastText) || (line.isFolded() && !isFolded(lastText))) {
      throw in.refusal("has a text that no selector can say");
    }
    return lastText;
  }

  private boolean isFolded(String place) {
    String text = line.isReversed() ? Texts.reverse(place) : place;
    return Texts.fold(Texts.unfold(text)).equals(text);
  }

  private static int bytesOf(int bits) {
    return (bits + Byte.SIZE - 1) / Byte.SIZE;
  }

  private static void checkForm(boolean isKnown, Input in) {
    if (!isKnown) {
      throw in.refusal("has a value of no known form");
    }
  }
}
