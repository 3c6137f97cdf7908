package io.canopy.filter.notation;

import io.canopy.filter.set.Glob;
import io.canopy.filter.set.Line;
import io.canopy.filter.set.TriePieces;
import io.canopy.filter.set.ValueSet;
import io.canopy.filter.value.Texts;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Writes LIKE and ILIKE. */
public final class Likes {
  private Likes() {}

  /** Writes the condition for a place on a line of text: that text alone, or all that start so. */
  public static Clause of(String name, Line line, String place, boolean prefix, boolean negated) {
    return of(name, new TriePieces.Piece(line, place, prefix, negated));
  }

  /** Writes a set on a {@linkplain Line#isTrie trie line}. */
  public static Clause of(String name, ValueSet set) {
    return Clause.any(
        TriePieces.of(set).stream()
            .map(pieces -> Clause.all(pieces.stream().map(piece -> of(name, piece)).toList()))
            .toList());
  }

  private static Clause of(String name, TriePieces.Piece piece) {
    return of(name, piece.tokens(), piece.line().isFolded(), piece.negated());
  }

  public static Clause of(String name, IntStream pattern, boolean ignoresCase, boolean negated) {
    int[] tokens = pattern.toArray();
    boolean escapes = Arrays.stream(tokens).anyMatch(token -> token == '%' || token == '_');
    return of(name, tokens, ignoresCase, negated, escapes ? "!" : "");
  }

  /** Writes a pattern with the given escape character, or with none if that is empty. */
  public static Clause of(
      String name, int[] tokens, boolean ignoresCase, boolean negated, String escape) {
    StringBuilder text = new StringBuilder();
    for (int token : tokens) {
      if (token == '%' || token == '_' || (token >= 0 && escape.indexOf(token) >= 0)) {
        text.append(escape);
      }
      text.appendCodePoint(token == Glob.ANY ? '%' : token == Glob.ONE ? '_' : token);
    }
    return Clause.of(
        name
            + (negated ? " NOT" : "")
            + (ignoresCase ? " ILIKE " : " LIKE ")
            + Literals.string(ignoresCase ? Texts.unfold(text.toString()) : text.toString())
            + (escape.isEmpty() ? "" : " ESCAPE '" + escape + "'"));
  }
}
