package io.canopy.filter.set;

import io.canopy.filter.value.Network;
import io.canopy.filter.value.Recents;
import io.canopy.filter.value.Texts;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A place between the values of a line, so that open and closed bounds need no cases.
 *
 * <p>Where two spellings name one place, as "above the last address of a network" and "below the
 * next network" do, the factories return one of them. Sets that hold the same values are therefore
 * equal. Numbers and times count as dense: no two of them are neighbours.
 */
public record Cut(Object value, Side side) {
  /** Before every value. */
  public static final Cut FIRST = new Cut("", Side.FIRST);

  /** After every value. */
  public static final Cut LAST = new Cut("", Side.LAST);

  private static final Recents<Cut> RECENT = new Recents<>(13);
  private static final int LONGEST_SHARED_TEXT = 64;

  /** Where a cut lies, seen from its value. */
  public enum Side {
    FIRST,
    BELOW,
    ABOVE,
    /** After all texts that start with the value. */
    PAST,
    LAST
  }

  /** Returns the cut just below a value. */
  public static Cut below(Line line, Object value) {
    if (value.equals("") || value.equals(false) || value.equals(Network.ALL_V4)) {
      return FIRST;
    }
    if (line == Line.TEXT && value instanceof String text && text.endsWith("\0")) {
      return above(line, text.substring(0, text.length() - 1));
    }
    return shared(value, Side.BELOW);
  }

  /** Returns the cut just above a value. */
  public static Cut above(Line line, Object value) {
    if (value instanceof Boolean truth) {
      return truth ? LAST : below(line, true);
    }
    return value instanceof Network network
        ? belowNext(line, network.next())
        : shared(value, Side.ABOVE);
  }

  /** Returns the cut after all that start with a text, or lie inside a network. */
  public static Cut past(Line line, Object prefix) {
    if (prefix instanceof Network network) {
      return belowNext(line, network.firstPast());
    }
    if (line == Line.TEXT) {
      return belowNext(line, Texts.firstPast((String) prefix));
    }
    return prefix.equals("") ? LAST : shared(prefix, Side.PAST);
  }

  private static Cut belowNext(Line line, @Nullable Object next) {
    return next == null ? LAST : below(line, next);
  }

  private static Cut shared(Object value, Side side) {
    Cut cut = new Cut(value, side);
    return value instanceof String && cut.isSmall() ? RECENT.share(cut) : cut;
  }

  /** Tells whether it is cheap to keep this cut alive for the sake of sharing it. */
  public boolean isSmall() {
    return !(value instanceof String text) || text.length() <= LONGEST_SHARED_TEXT;
  }

  /** Tells whether this is an end of the line, and so has no value. */
  public boolean isEnd() {
    return side == Side.FIRST || side == Side.LAST;
  }

  /** Returns about how far along its line a cut at a number, a time or a network lies. */
  public double distance() {
    if (value instanceof Network network) {
      return (network.v6() ? 1 : 0) + (network.high() >>> 11) * 0x1p-53;
    } else if (value instanceof Instant time) {
      return time.getEpochSecond() + time.getNano() * 1e-9;
    }
    return ((Number) value).doubleValue();
  }

  /** Tells whether this cut lies before a place on the line. */
  public boolean precedes(Line line, Object place) {
    if (isEnd()) {
      return side == Side.FIRST;
    } else if (side == Side.PAST && ((String) place).startsWith((String) value)) {
      return false;
    }
    int order = line.compare(value, place);
    return order < 0 || (order == 0 && side == Side.BELOW);
  }

  /** Compares two cuts in one line. */
  @SuppressWarnings("ReferenceEquality") // A merger shares its cuts with its components.
  public static int compare(Line line, Cut a, Cut b) {
    if (a == b) {
      return 0;
    } else if (a.isEnd() || b.isEnd()) {
      return a.side.compareTo(b.side);
    }
    int order = line.compare(a.value, b.value);
    if (order == 0) {
      return a.side.compareTo(b.side);
    }
    Cut shorter = order < 0 ? a : b;
    Cut longer = order < 0 ? b : a;
    boolean encloses =
        shorter.side == Side.PAST && ((String) longer.value).startsWith((String) shorter.value);
    return encloses ? -order : order;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof Cut that && side == that.side && value.equals(that.value));
  }

  /** The same in every run, unlike the hash of an enum, so that behaviour repeats. */
  @Override
  @SuppressWarnings("EnumOrdinal")
  public int hashCode() {
    return value.hashCode() * 5 + side.ordinal();
  }
}
