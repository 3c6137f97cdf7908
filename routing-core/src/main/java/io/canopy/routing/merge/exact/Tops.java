package io.canopy.routing.merge.exact;

import io.canopy.filter.Conjunction;
import io.canopy.routing.merge.stage.Tally;
import io.canopy.routing.structure.Delta;
import io.canopy.routing.structure.MinimalCover;
import it.unimi.dsi.fastutil.objects.Object2ObjectOpenHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The pieces that are part of no merger, less those that another covers.
 *
 * <p>The inputs do not cover each other, so a merger covers a further one only where that spans
 * several of its components. An input of single values cannot, and a list of values that stayed
 * apart almost never does, and would cost a search for each. In a table those are passed on
 * unexamined, unless both the list and the table are small.
 */
final class Tops {
  private final MinimalCover cover = new MinimalCover();
  private final Tally<Conjunction> examined = new Tally<>();
  private final Tally<Conjunction> outputs = new Tally<>();

  /** Nearly every filter has one piece, but two mergers may come out equal. */
  private final Map<Conjunction, Piece> byFilter = new Object2ObjectOpenHashMap<>(2);

  void add(Piece top, boolean examine) {
    top.examined = examine;
    top.twin = byFilter.put(top.filter, top);
    (examine ? examined : outputs).add(top.filter);
  }

  void remove(Piece top) {
    Piece next = byFilter.remove(top.filter);
    for (Piece piece; (piece = next) != null; ) {
      next = piece.twin;
      if (!piece.equals(top)) {
        piece.twin = byFilter.put(piece.filter, piece);
      }
    }
    top.twin = null;
    (top.examined ? examined : outputs).remove(top.filter);
  }

  /** Returns the change of the outputs since the last call. */
  Delta<Conjunction> take() {
    Delta<Conjunction> change = examined.take();
    if (!change.isEmpty()) {
      outputs.include(cover.apply(change));
    }
    return outputs.take();
  }

  Conjunction outputOf(Piece top) {
    return top.examined ? cover.rootOver(top.filter) : top.filter;
  }

  Stream<Piece> all() {
    return byFilter.keySet().stream().flatMap(this::with);
  }

  /** Returns the pieces that have a filter. */
  Stream<Piece> with(Conjunction filter) {
    return Stream.iterate(byFilter.get(filter), Objects::nonNull, piece -> piece.twin);
  }

  /** Returns the pieces that an output covers. */
  Stream<Piece> under(Conjunction output) {
    return cover.holds(output) ? cover.under(output).stream().flatMap(this::with) : Stream.of();
  }
}
