package io.canopy.routing.index.clue;

import io.canopy.filter.set.Line;
import io.canopy.filter.set.ValueSet;
import io.canopy.filter.value.Untyped;
import org.jspecify.annotations.Nullable;

/**
 * A <i>signature</i> is a long with a bit for each attribute, or each value, that something has or
 * needs. An entry that needs a bit which an event lacks is ruled out in one step. Values share
 * bits, so a signature never proves a match.
 */
public final class Signatures {
  /** A longer text is told by its length, which spares reading all of it. */
  private static final int LONGEST_HASHED = 48;

  private Signatures() {}

  /**
   * Tells whether a set is a list of values that can cover only lists made of those same values. A
   * list of times or of case-folded texts is not: it also covers the texts that read as its values.
   */
  public static boolean coversOnlyItsOwn(ValueSet values) {
    return values.isFinite()
        && values.acceptsOnlyIntervals()
        && (values.view() == Line.TEXT || !values.view().readsText());
  }

  /**
   * Returns the bit of a set that is one value, on the attribute with a bit. Any other has none.
   */
  public static long ofSet(long nameBit, ValueSet set) {
    return nameBit != 0 && set.intervalCount() == 1 && coversOnlyItsOwn(set)
        ? of(nameBit, set.value(0))
        : 0;
  }

  /** Returns the bits of an event's value. Untyped text has one for each way to read it. */
  public static long ofValue(long nameBit, Object value) {
    if (!(value instanceof Untyped text)) {
      return of(nameBit, value);
    }
    return of(nameBit, text.toString())
        | of(nameBit, Line.NUMBER.read(text))
        | of(nameBit, text.asBoolean());
  }

  private static long of(long nameBit, @Nullable Object value) {
    int hash;
    if (value instanceof String text) {
      hash = text.length() > LONGEST_HASHED ? text.length() : text.hashCode();
    } else if (value instanceof Number number) {
      hash = Double.hashCode(number.doubleValue());
    } else if (value instanceof Boolean truth) {
      hash = truth ? 1 : 2;
    } else {
      return 0;
    }
    return Long.rotateLeft(nameBit, (int) ((hash * 0x9E3779B97F4A7C15L) >>> 58));
  }
}
