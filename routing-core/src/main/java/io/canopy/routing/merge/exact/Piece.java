package io.canopy.routing.merge.exact;

import io.canopy.filter.Conjunction;
import io.canopy.filter.formula.Constraint;
import io.canopy.filter.formula.Junction;
import io.canopy.filter.internal.Parts;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An input of exact merging, or a merger of other pieces. Compared by identity. */
final class Piece {
  final Conjunction filter;

  /** What it was merged from; none for an input. */
  final List<Piece> parts;

  /** The key that its parts have in common. */
  final long mergedOn;

  /** The number of inputs in it. */
  final int weight;

  /** The merger that it is a part of. */
  @Nullable Piece whole;

  /** The keys under which it waits for a partner, while it does. */
  long @Nullable [] keys;

  /** At the top: whether it is examined for covering, and another piece with the same filter. */
  boolean examined;

  @Nullable Piece twin;

  Piece(Conjunction filter, List<Piece> parts, long mergedOn) {
    this.filter = filter;
    this.parts = parts;
    this.mergedOn = mergedOn;
    int inputs = 0;
    for (Piece part : parts) {
      part.whole = this;
      inputs += part.weight;
    }
    this.weight = Math.max(1, inputs);
  }

  /**
   * Returns the merger of pieces. One that grows along the same key stays flat, so a deletion
   * redoes it in one step.
   */
  static Piece merger(Conjunction filter, List<Piece> pieces, long key) {
    List<Piece> parts = new ArrayList<>();
    for (Piece piece : pieces) {
      parts.addAll(piece.mergedOn == key && !piece.parts.isEmpty() ? piece.parts : List.of(piece));
    }
    return new Piece(filter, parts, key);
  }

  /**
   * Tells whether it is an input that asks for one value of each attribute. No merger covers that
   * unless a component does.
   */
  boolean isPoint() {
    Junction own = Parts.of(filter);
    for (int i = 0; i < own.count(); i++) {
      if (!(own.part(i) instanceof Constraint on
          && on.values().intervalCount() == 1
          && on.values().isFinite()
          && on.values().acceptsOnlyIntervals())) {
        return false;
      }
    }
    return parts.isEmpty();
  }

  /** Tells whether it lists what its parts do side by side, with no two ranges made one. */
  boolean isPlainList() {
    Junction merged = Parts.of(filter);
    if (parts.isEmpty() || merged.count() != Parts.of(parts.get(0).filter).count()) {
      return false;
    }
    for (int i = 0; i < merged.count(); i++) {
      if (!merged.part(i).equals(Parts.of(parts.get(0).filter).part(i))) {
        long terms = 0;
        for (Piece part : parts) {
          terms += Parts.of(part.filter).part(i).size();
        }
        return merged.part(i).size() >= terms;
      }
    }
    return false;
  }

  Piece top() {
    return whole == null ? this : whole.top();
  }

  Stream<Conjunction> inputs() {
    return parts.isEmpty() ? Stream.of(filter) : parts.stream().flatMap(Piece::inputs);
  }
}
