package io.canopy.routing.index.clue;

import io.canopy.filter.set.Cut;
import io.canopy.filter.value.Network;
import io.canopy.filter.value.Texts;
import java.time.Instant;
import java.util.List;

/**
 * Other order keys for one line, which tell apart the values that have a common start. The usual
 * {@link Keys} cannot tell the hosts of an IPv6 network apart, nor texts that begin alike.
 *
 * <p>Each value is <i>spelt</i> as 16-bit units in the order of its line. A zoomed key says whether
 * the spelling comes before the start, has it, or comes after it, and then gives the next three
 * units. Such keys are never exact.
 *
 * @param start empty for the usual keys
 */
public record Zoom(String start) {
  public static final Zoom NONE = new Zoom("");

  private static final int UNITS_IN_A_KEY = 3;
  private static final int UNITS_IN_A_LONG = Long.SIZE / Character.SIZE;

  /** Moves surrogates above all other units, where the order of code points has them. */
  private static final int SURROGATES = 0x800;

  private static final int ABOVE_SURROGATES = 0x2000;

  public boolean isNone() {
    return start.isEmpty();
  }

  /** Returns the zoom on all that some cuts start with. It is none if they are all alike. */
  public static Zoom on(List<Cut> cuts) {
    String first = spelling(cuts.get(0).value());
    int shared = first.length();
    boolean differ = false;
    for (Cut cut : cuts) {
      String other = spelling(cut.value());
      shared = Math.min(shared, Texts.sharedLength(first, other));
      differ |= !other.equals(first);
    }
    return differ ? new Zoom(first.substring(0, shared)) : NONE;
  }

  /** Returns the least key that a value after a cut can have. */
  public long after(Cut cut) {
    return isNone() || cut.isEnd() ? Keys.after(cut) : keyOf(cut);
  }

  /** Returns the greatest key that a value before a cut can have. */
  public long before(Cut cut) {
    return isNone() || cut.isEnd() ? Keys.before(cut) : keyOf(cut);
  }

  private long keyOf(Cut cut) {
    return keyOf(cut.value(), cut.side() == Cut.Side.PAST ? Character.MAX_VALUE : 0);
  }

  /** Returns the key of a place, under a zoom that is not none. */
  public long keyOf(Object place) {
    return keyOf(place, 0);
  }

  private long keyOf(Object place, int padding) {
    int order = 0;
    for (int at = 0; order == 0 && at < start.length(); at++) {
      order = Integer.signum(unit(place, at, padding) - start.charAt(at));
    }
    long key = order + 1L;
    for (int i = 0; i < UNITS_IN_A_KEY; i++) {
      key = key << Character.SIZE | unit(place, order == 0 ? start.length() + i : i, padding);
    }
    return key;
  }

  private static String spelling(Object place) {
    StringBuilder units = new StringBuilder();
    for (int unit = unit(place, 0, -1); unit >= 0; unit = unit(place, units.length(), -1)) {
      units.append((char) unit);
    }
    return units.toString();
  }

  /** Returns one unit of a place's spelling, or the padding if that has ended. */
  private static int unit(Object place, int at, int padding) {
    if (place instanceof String text) {
      return at < text.length() ? inCodePointOrder(text.charAt(at)) : padding;
    } else if (place instanceof Network network) {
      if (at == 0) {
        return network.v6() ? '6' : '4';
      }
      int past = at == 1 + 2 * UNITS_IN_A_LONG ? network.length() : padding;
      return unit(network.high(), network.low(), at - 1, past);
    } else if (place instanceof Instant time) {
      long seconds = time.getEpochSecond() + Long.MIN_VALUE;
      return unit(seconds, (long) time.getNano() << Integer.SIZE, at, padding);
    }
    // A long has up to 11 bits more than the double that its usual key is made of.
    long rest = place instanceof Long whole ? whole - (long) (double) whole : 0;
    return unit(Keys.of(place) + Long.MIN_VALUE, (rest << 48) + Long.MIN_VALUE, at, padding);
  }

  /** Returns one unit of the spelling of two unsigned longs. */
  private static int unit(long high, long low, int at, int padding) {
    long turned = Long.rotateLeft(at < UNITS_IN_A_LONG ? high : low, Character.SIZE * (at + 1));
    return at < 2 * UNITS_IN_A_LONG ? (char) turned : padding;
  }

  private static int inCodePointOrder(char unit) {
    if (unit < Character.MIN_SURROGATE) {
      return unit;
    }
    return unit + (Character.isSurrogate(unit) ? ABOVE_SURROGATES : -SURROGATES);
  }
}
