package io.canopy.format.upstream;

import com.google.common.primitives.Ints;
import io.canopy.filter.set.Cut;
import io.canopy.filter.set.Glob;
import io.canopy.filter.set.Interval;
import io.canopy.filter.set.Line;
import io.canopy.filter.set.ValueSet;
import io.canopy.filter.value.Texts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * One text, or all that start with it, on a line of text. No target has an order on strings, so
 * these are what it can say of a set of texts.
 */
record TextPiece(Line line, String place, boolean prefix) {
  /** A range of text is spelt as the letters that can follow its prefix, if there are so few. */
  private static final int MOST_SIBLINGS = 64;

  private static final Comparator<TextPiece> OUTER_FIRST =
      Comparator.comparing(TextPiece::place, Texts::compare).thenComparing(piece -> !piece.prefix);

  /**
   * Returns pieces that together hold all texts of a set, none inside another.
   *
   * @param unwritable the characters that no piece may have
   */
  static List<TextPiece> around(ValueSet texts, IntPredicate unwritable) {
    List<TextPiece> outermost = new ArrayList<>();
    for (TextPiece piece : candidates(texts, unwritable)) {
      if (outermost.isEmpty() || !outermost.get(outermost.size() - 1).holds(piece)) {
        outermost.add(piece);
      }
    }
    return outermost;
  }

  /** Returns pieces that hold only texts of a set, which are therefore safe to exclude for it. */
  static List<TextPiece> within(ValueSet texts, IntPredicate unwritable) {
    return candidates(texts, unwritable).stream()
        .filter(piece -> texts.encloses(piece.interval()))
        .distinct()
        .toList();
  }

  private static List<TextPiece> candidates(ValueSet texts, IntPredicate unwritable) {
    List<TextPiece> pieces = new ArrayList<>();
    texts.intervals().forEach(interval -> split(interval, pieces));
    return pieces.stream().map(piece -> piece.upTo(unwritable)).sorted(OUTER_FIRST).toList();
  }

  /** Neighbouring prefixes, as {@code a%} and {@code b%}, are one interval, and are parted here. */
  private static void split(Interval range, List<TextPiece> pieces) {
    TextPiece whole = around(range);
    Line line = range.line();
    String first = (String) range.lower().value();
    String last = (String) range.upper().value();
    int at = whole.place.length();
    boolean branches =
        line == Line.TEXT
            && first.length() > at
            && last.length() > at
            && last.startsWith(whole.place);
    if (!branches || last.codePointAt(at) - first.codePointAt(at) > MOST_SIBLINGS) {
      pieces.add(whole);
      return;
    }
    for (int point = first.codePointAt(at); point <= last.codePointAt(at); point++) {
      Interval sibling = Interval.under(line, whole.place + Character.toString(point));
      Cut lower = point == first.codePointAt(at) ? range.lower() : sibling.lower();
      Cut upper = point == last.codePointAt(at) ? range.upper() : sibling.upper();
      if (Cut.compare(line, lower, upper) < 0) {
        pieces.add(around(new Interval(line, lower, upper)));
      }
    }
  }

  private static TextPiece around(Interval range) {
    return range.single() instanceof String text
        ? new TextPiece(range.line(), text, false)
        : new TextPiece(range.line(), range.sharedPrefix(), true);
  }

  private TextPiece upTo(IntPredicate unwritable) {
    for (int at = 0; at < place.length(); at = place.offsetByCodePoints(at, 1)) {
      if (unwritable.test(place.codePointAt(at))) {
        return new TextPiece(line, place.substring(0, at), true);
      }
    }
    return this;
  }

  private boolean holds(TextPiece other) {
    return prefix ? other.place.startsWith(place) : equals(other);
  }

  Interval interval() {
    return prefix ? Interval.under(line, place) : Interval.of(line, place);
  }

  boolean isAnyText() {
    return prefix && place.isEmpty();
  }

  /** Returns it as the tokens of a {@link Glob}. */
  int[] tokens() {
    int[] rest = prefix ? new int[] {Glob.ANY} : new int[0];
    int[] own = text().codePoints().toArray();
    return line.isReversed() ? Ints.concat(rest, own) : Ints.concat(own, rest);
  }

  /** Returns its characters in reading order. */
  String text() {
    return line.isReversed() ? Texts.reverse(place) : place;
  }
}
