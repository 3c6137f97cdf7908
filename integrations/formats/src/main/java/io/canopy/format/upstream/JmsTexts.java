package io.canopy.format.upstream;

import static java.util.stream.Collectors.joining;

import io.canopy.filter.notation.Clause;
import io.canopy.filter.notation.Likes;
import io.canopy.filter.notation.Literals;
import io.canopy.filter.set.Glob;
import io.canopy.filter.set.Line;
import io.canopy.filter.set.ValueSet;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes a set of texts, networks or times with {@code =}, IN and LIKE. JMS has no escapes, so a
 * character that would break a line is left to a wildcard.
 */
final class JmsTexts {
  private JmsTexts() {}

  static Clause accepted(String name, ValueSet values) {
    if (values.view() == Line.NETWORK) {
      return pieces(name, Subnets.of(values).asText());
    } else if (values.view() == Line.TEXT || values.view() == Line.REVERSED) {
      return pieces(name, values);
    } else if (values.view() instanceof Glob glob && !glob.ignoresCase()) {
      if (values.holds(true)) {
        return Likes.of(
            name, glob.tokens().map(token -> isUnwritable(token) ? Glob.ONE : token), false, false);
      } else if (glob.tokens().noneMatch(JmsTexts::isUnwritable)) {
        return Likes.of(name, glob.tokens(), false, true);
      }
    }
    return Likes.of(name, Line.TEXT, "", true, false);
  }

  /** IN is UNKNOWN for a number in these engines, so each text has a comparison of its own. */
  static List<Clause> refused(String name, ValueSet values) {
    if (values.view() == Line.TEXT || values.view() == Line.REVERSED) {
      return TextPiece.within(values.complement(), Literals::needsEscape).stream()
          .map(piece -> clause(name, List.of(piece), false))
          .toList();
    }
    return values.view() instanceof Glob glob
            && !glob.ignoresCase()
            && !values.holds(true)
            && glob.tokens().noneMatch(JmsTexts::isUnwritable)
        ? List.of(Likes.of(name, glob.tokens(), false, false))
        : List.of();
  }

  private static boolean isUnwritable(int token) {
    return token >= 0 && Literals.needsEscape(token);
  }

  /** Writes the pieces around a set, less those within what they add to it. */
  private static Clause pieces(String name, ValueSet texts) {
    List<TextPiece> cover = TextPiece.around(texts, Literals::needsEscape);
    ValueSet covered = ValueSet.of(texts.view(), cover.stream().map(TextPiece::interval).toList());
    List<TextPiece> excess =
        TextPiece.within(covered.intersection(texts.complement()), Literals::needsEscape);
    List<Clause> conditions = new ArrayList<>();
    if (excess.isEmpty() || !cover.get(0).isAnyText()) {
      conditions.add(Clause.any(clauses(name, cover, false)));
    }
    conditions.addAll(clauses(name, excess, true));
    return Clause.all(conditions);
  }

  private static List<Clause> clauses(String name, List<TextPiece> pieces, boolean negated) {
    List<Clause> clauses = new ArrayList<>();
    List<TextPiece> whole = pieces.stream().filter(piece -> !piece.prefix()).toList();
    if (!whole.isEmpty()) {
      clauses.add(clause(name, whole, negated));
    }
    pieces.stream()
        .filter(TextPiece::prefix)
        .forEach(piece -> clauses.add(clause(name, List.of(piece), negated)));
    return clauses;
  }

  /** Writes one prefix, or any number of whole texts. */
  private static Clause clause(String name, List<TextPiece> pieces, boolean negated) {
    TextPiece first = pieces.get(0);
    if (first.prefix()) {
      return Likes.of(name, first.line(), first.place(), true, negated);
    } else if (pieces.size() == 1) {
      return Clause.of(name + (negated ? " <> " : " = ") + Literals.string(first.text()));
    }
    return Clause.of(
        pieces.stream()
            .map(piece -> Literals.string(piece.text()))
            .collect(joining(", ", name + (negated ? " NOT IN (" : " IN ("), ")")));
  }
}
