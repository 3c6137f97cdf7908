package io.canopy.routing.index.clue;

import io.canopy.filter.set.Cut;
import io.canopy.filter.set.Cut.Side;
import io.canopy.filter.value.Network;
import java.time.Instant;

/**
 * Turns values into 64-bit keys, so that every condition in the tree is "is the key in one of these
 * ranges".
 *
 * <p>An <i>order key</i> never decreases along a line. It cannot tell all values apart: not texts
 * past nine ASCII characters, integers past 2^53, IPv6 networks or far-off times. A cut among such
 * values is <i>inexact</i>: its key is counted on both sides, and the plain evaluator has the last
 * word. Where many cuts share a key, a {@link Zoom} parts them. Text has an <i>identity key</i>
 * too, which is its order key if that is exact and a negative hash if not.
 */
public final class Keys {
  /** Stands for an attribute with several values. No range holds it. */
  public static final long SEVERAL = Long.MIN_VALUE;

  /** Stands for an attribute that has not been read yet. No range holds it either. */
  public static final long UNREAD = SEVERAL + 1;

  public static final long MISSING = SEVERAL + 2;
  public static final long NULL = SEVERAL + 3;
  public static final long OTHER_TYPE = SEVERAL + 4;
  public static final long FIRST = SEVERAL + 5;
  public static final long LAST = Long.MAX_VALUE;

  private static final int CHARACTERS = 9;
  private static final int CHARACTER_BITS = 7;
  private static final int BEYOND_ASCII = 0x7F;
  private static final long FIRST_V6 = 1L << 62;
  private static final long NANOS = 1_000_000_000;
  private static final long FAR_OFF_SECONDS = Long.MAX_VALUE / NANOS - 1;

  private Keys() {}

  /** Returns the order key of a place, which is a value as its line reads it. */
  public static long of(Object place) {
    if (place instanceof Number number) {
      long bits = Double.doubleToRawLongBits(number.doubleValue());
      return bits ^ (bits >> 63 >>> 1);
    } else if (place instanceof String text) {
      return ofText(text, false);
    } else if (place instanceof Network network) {
      return network.v6()
          ? FIRST_V6 + (network.high() >>> 2)
          : ofV4(network.high() >>> 32, network.length());
    } else if (place instanceof Instant time) {
      long seconds = time.getEpochSecond();
      return isExact(time)
          ? seconds * NANOS + time.getNano()
          : Long.signum(seconds) * FAR_OFF_SECONDS * NANOS;
    }
    return (Boolean) place ? 1 : 0;
  }

  /** Returns the order key of an IPv4 network. */
  public static long ofV4(long address, int length) {
    return (address << 8) + length;
  }

  /** Returns the order key of a text, or of its reverse. */
  public static long ofText(String text, boolean reversed) {
    int length = Math.min(text.length(), CHARACTERS);
    long key = 0;
    for (int i = 0; i < length; i++) {
      long unit = text.charAt(reversed ? text.length() - 1 - i : i);
      if (unit == 0 || unit >= BEYOND_ASCII) {
        return unit == 0 ? key : key | tail(i);
      }
      key |= unit << (CHARACTER_BITS * (CHARACTERS - 1 - i));
    }
    return key;
  }

  /** Returns the key of a part of a text if that key is exact, and else -1. */
  static long exactOf(String text, int from, int to) {
    long key = 0;
    for (int at = from; at < to; at++) {
      char unit = text.charAt(at);
      if (unit == 0 || unit >= BEYOND_ASCII || at - from == CHARACTERS) {
        return -1;
      }
      key = key << CHARACTER_BITS | unit;
    }
    return key << (CHARACTER_BITS * (CHARACTERS - (to - from)));
  }

  /** Returns the bits of all characters from an index on. */
  private static long tail(int index) {
    return (1L << (CHARACTER_BITS * (CHARACTERS - index))) - 1;
  }

  /** Returns the key by which a place is looked up, given its order key. */
  public static long identity(Object place, long orderKey) {
    return place instanceof String text && !isExact(text, orderKey)
        ? ~((orderKey * 31 + text.hashCode()) & (Long.MAX_VALUE >> 1))
        : orderKey;
  }

  public static long identity(Object place) {
    return identity(place, of(place));
  }

  /** Tells whether no other place on its line has this one's identity key. */
  public static boolean isExact(Object place) {
    if (place instanceof String text) {
      return isExact(text, ofText(text, false));
    } else if (place instanceof Number number) {
      return Math.abs(number.doubleValue()) < 0x1p53;
    } else if (place instanceof Instant time) {
      return Math.abs(time.getEpochSecond()) < FAR_OFF_SECONDS;
    }
    return !(place instanceof Network network && network.v6());
  }

  /** A text is exact if its last character made it into the key as itself. */
  private static boolean isExact(String text, long orderKey) {
    if (text.isEmpty() || text.length() > CHARACTERS) {
      return text.isEmpty();
    }
    long last = (orderKey >>> (CHARACTER_BITS * (CHARACTERS - text.length()))) & BEYOND_ASCII;
    return last != 0 && last != BEYOND_ASCII;
  }

  /** Tells whether order keys tell all values before a cut from all after it. */
  public static boolean isExact(Cut cut) {
    // A longer text may share the key of the text that it starts with.
    boolean aboveText = cut.side() == Side.ABOVE && cut.value() instanceof String;
    return cut.isEnd() || (!aboveText && isExact(cut.value()));
  }

  /** Returns the least key that a value after a cut can have. */
  public static long after(Cut cut) {
    if (cut.isEnd()) {
      return FIRST;
    }
    long key = of(cut.value());
    if (cut.side() == Side.BELOW || !isExact(cut)) {
      return key;
    }
    return 1 + (cut.side() == Side.PAST ? key | tail(((String) cut.value()).length()) : key);
  }

  /** Returns the greatest key that a value before a cut can have. */
  public static long before(Cut cut) {
    return cut.isEnd() ? LAST : after(cut) - (isExact(cut) ? 1 : 0);
  }
}
