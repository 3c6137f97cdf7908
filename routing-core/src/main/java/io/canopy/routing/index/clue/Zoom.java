package io.canopy.routing.index.clue;

import io.canopy.filter.set.Cut;
import io.canopy.filter.value.Network;
import io.canopy.filter.value.Texts;
import java.nio.ByteBuffer;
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
    return keyOf(spelling(cut.value()), cut.side() == Cut.Side.PAST ? Character.MAX_VALUE : 0);
  }

  /** Returns the key of a place, under a zoom that is not none. */
  public long keyOf(Object place) {
    return keyOf(spelling(place), 0);
  }

  private long keyOf(String spelling, int padding) {
    int order = 0;
    for (int at = 0; order == 0 && at < start.length(); at++) {
      order = Integer.signum(unit(spelling, at, padding) - unit(start, at, 0));
    }
    long key = order + 1L;
    for (int i = 0; i < UNITS_IN_A_KEY; i++) {
      key = key << Character.SIZE | unit(spelling, order == 0 ? start.length() + i : i, padding);
    }
    return key;
  }

  private static int unit(String spelling, int at, int padding) {
    return at < spelling.length() ? spelling.charAt(at) : padding;
  }

  private static String spelling(Object place) {
    if (place instanceof String text) {
      char[] units = text.toCharArray();
      for (int i = 0; i < units.length; i++) {
        if (units[i] >= Character.MIN_SURROGATE) {
          units[i] =
              (char)
                  (units[i] + (Character.isSurrogate(units[i]) ? ABOVE_SURROGATES : -SURROGATES));
        }
      }
      return new String(units);
    } else if (place instanceof Network network) {
      return (network.v6() ? "6" : "4")
          + spelling(network.high(), network.low())
          + (char) network.length();
    } else if (place instanceof Instant time) {
      return spelling(
          time.getEpochSecond() + Long.MIN_VALUE, (long) time.getNano() << Integer.SIZE);
    }
    // A long has up to 11 bits more than the double that its usual key is made of.
    long rest = place instanceof Long whole ? whole - (long) (double) whole : 0;
    return spelling(Keys.of(place) + Long.MIN_VALUE, (rest << 48) + Long.MIN_VALUE);
  }

  /** Spells two unsigned longs. */
  private static String spelling(long high, long low) {
    return ByteBuffer.allocate(2 * Long.BYTES)
        .putLong(high)
        .putLong(low)
        .flip()
        .asCharBuffer()
        .toString();
  }
}
