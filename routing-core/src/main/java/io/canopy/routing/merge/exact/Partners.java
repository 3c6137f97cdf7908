package io.canopy.routing.merge.exact;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The pieces that may still merge, by the keys of their rule. */
final class Partners {
  /** Nearly every key has one piece, which then stands for its own set. */
  private final Long2ObjectOpenHashMap<Object> byKey = new Long2ObjectOpenHashMap<>(2);

  void add(Piece piece, long[] keys) {
    piece.keys = keys;
    for (long key : keys) {
      Object present = byKey.putIfAbsent(key, piece);
      if (present instanceof Piece other) {
        byKey.put(key, new Several(other, piece));
      } else if (present instanceof Several several) {
        several.pieces.add(piece);
      }
    }
  }

  void remove(Piece piece) {
    long[] keys = piece.keys;
    piece.keys = null;
    for (int i = 0; keys != null && i < keys.length; i++) {
      Object present = byKey.remove(keys[i]);
      if (present instanceof Several several
          && !(several.pieces.remove(piece) && several.pieces.isEmpty())) {
        byKey.put(keys[i], several);
      }
    }
  }

  /** Returns the pieces under a key, the longest waiting first. */
  Collection<Piece> under(long key) {
    Object present = byKey.get(key);
    return present == null
        ? List.of()
        : present instanceof Piece only ? List.of(only) : ((Several) present).pieces;
  }

  private static final class Several {
    final Set<Piece> pieces = new LinkedHashSet<>(4);

    Several(Piece first, Piece second) {
      pieces.add(first);
      pieces.add(second);
    }
  }
}
