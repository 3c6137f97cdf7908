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
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Writes a set of texts, networks or times with {@code =}, IN and LIKE. JMS has no escapes, so a
 * character that would break a line is left to a wildcard.
 */
final class JmsTexts {
  /** Artemis puts other words in place of these, wherever a selector's text has them. */
  private static final Pattern REWRITTEN = Pattern.compile("'(NON_)?PERSISTENT'");

  private JmsTexts() {}

  static Clause accepted(String name, ValueSet values) {
    if (values.view() == Line.NETWORK) {
      return pieces(name, Subnets.of(values).asText());
    } else if (values.view() == Line.TEXT || values.view() == Line.REVERSED) {
      return pieces(name, values);
    } else if (values.view() instanceof Glob glob && !glob.ignoresCase()) {
      if (values.holds(true)) {
        return like(
            name,
            glob.tokens().map(token -> isUnwritable(token) ? Glob.ONE : token).toArray(),
            false);
      } else if (glob.tokens().noneMatch(JmsTexts::isUnwritable)) {
        return like(name, glob.tokens().toArray(), true);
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
        ? List.of(like(name, glob.tokens().toArray(), false))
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
    List<TextPiece> whole = pieces.stream().filter(piece -> !needsLike(name, piece)).toList();
    if (!whole.isEmpty()) {
      clauses.add(clause(name, whole, negated));
    }
    pieces.stream()
        .filter(piece -> needsLike(name, piece))
        .forEach(piece -> clauses.add(clause(name, List.of(piece), negated)));
    return clauses;
  }

  private static boolean needsLike(String name, TextPiece piece) {
    return piece.prefix() || isRewritten(name, Literals.string(piece.text()));
  }

  /** With P as the escape character every P is doubled, which hides the word from Artemis. */
  private static Clause like(String name, int[] tokens, boolean negated) {
    Clause plain = Likes.of(name, IntStream.of(tokens), false, negated);
    return isRewritten(name, plain.text()) ? Likes.of(name, tokens, false, negated, "P") : plain;
  }

  /** The delivery mode is the header that Artemis rewrites the words for. */
  private static boolean isRewritten(String name, String text) {
    return !name.equals("JMSDeliveryMode") && REWRITTEN.matcher(text).find();
  }

  /** Writes one piece that needs LIKE, or any number of others. */
  private static Clause clause(String name, List<TextPiece> pieces, boolean negated) {
    TextPiece first = pieces.get(0);
    if (needsLike(name, first)) {
      return like(name, first.tokens(), negated);
    } else if (pieces.size() == 1) {
      return Clause.of(name + (negated ? " <> " : " = ") + Literals.string(first.text()));
    }
    return Clause.of(
        pieces.stream()
            .map(piece -> Literals.string(piece.text()))
            .collect(joining(", ", name + (negated ? " NOT IN (" : " IN ("), ")")));
  }
}
