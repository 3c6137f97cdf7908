package io.canopy.filter;

import io.canopy.filter.set.Cut;
import io.canopy.filter.set.Glob;
import io.canopy.filter.set.Interval;
import io.canopy.filter.set.Line;
import io.canopy.filter.set.Regexp;
import io.canopy.filter.set.TextPattern;
import io.canopy.filter.set.TopicKind;
import io.canopy.filter.set.TopicPattern;
import io.canopy.filter.set.TriePieces;
import io.canopy.filter.set.ValueSet;
import io.canopy.filter.value.Network;
import io.canopy.filter.value.NetworkText;
import io.canopy.filter.value.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Says an attribute's set of values in {@link Term}s, exactly, and much as a person would. */
record SetTerms(String name, ValueSet set) {
  static Term joined(boolean all, List<Term> terms) {
    return terms.size() == 1 ? terms.get(0) : all ? new Term.All(terms) : new Term.Any(terms);
  }

  Term all() {
    List<Term> alternatives = new ArrayList<>();
    if (set.view() == Line.PRESENCE) {
      if (set.acceptsOtherTypes()) {
        alternatives.add(new Term.HasValue(name));
      }
    } else {
      alternatives.addAll(ofItsType());
      if (set.acceptsOtherTypes()) {
        alternatives.add(new Term.OtherType(name, type()));
      }
    }
    if (set.acceptsNull()) {
      alternatives.add(new Term.Null(name));
    }
    if (set.acceptsMissing()) {
      alternatives.add(new Term.Missing(name));
    }
    return joined(false, alternatives);
  }

  private Term.Type type() {
    if (set.view().readsAllText()) {
      return Term.Type.TEXT;
    }
    return switch (set.view().line()) {
      case BOOLEAN -> Term.Type.BOOLEAN;
      case NUMBER -> Term.Type.NUMBER;
      case TIME -> Term.Type.TIME;
      default -> Term.Type.NETWORK;
    };
  }

  private List<Term> ofItsType() {
    if (!set.hasCuts()) {
      return set.intervalCount() == 0
          ? List.of()
          : List.of(new Term.Range(name, type(), Optional.empty(), Optional.empty()));
    } else if (set.view() instanceof TextPattern pattern) {
      return List.of(ofPattern(pattern, !set.holds(true)));
    } else if (set.view().line().isTrie()) {
      return TriePieces.of(set).stream()
          .map(pieces -> joined(true, pieces.stream().map(this::like).toList()))
          .toList();
    }
    List<Term> held = pieces(set, false);
    List<Term> refused = pieces(set.restOfType(), true);
    boolean isNegation =
        refused.stream().noneMatch(Term.Range.class::isInstance)
            && (refused.size() < held.size()
                || held.stream().anyMatch(Term.Range.class::isInstance));
    return isNegation ? List.of(joined(true, refused)) : held;
  }

  private Term ofPattern(TextPattern pattern, boolean negated) {
    if (pattern instanceof Glob glob) {
      return like(name, glob.tokens(), glob.ignoresCase(), negated);
    } else if (pattern instanceof TopicPattern topic) {
      return topic.kind() == TopicKind.TOPIC
          ? new Term.Topic(name, topic.text(), negated)
          : new Term.Subject(name, topic.text(), negated);
    }
    return new Term.Regexp(name, ((Regexp) pattern).text(), negated);
  }

  private Term like(TriePieces.Piece piece) {
    return like(name, piece.tokens(), piece.line().isFolded(), piece.negated());
  }

  /** Returns the term of a {@link Glob}'s tokens. */
  static Term.Like like(String name, IntStream tokens, boolean ignoresCase, boolean negated) {
    StringBuilder pattern = new StringBuilder();
    tokens.forEach(
        token ->
            pattern
                .append(token == '%' || token == '_' || token == '\\' ? "\\" : "")
                .appendCodePoint(token == Glob.ANY ? '%' : token == Glob.ONE ? '_' : token));
    return new Term.Like(
        name,
        ignoresCase ? Texts.unfold(pattern.toString()) : pattern.toString(),
        ignoresCase,
        negated);
  }

  /** Returns a list of the single values, and a term for each other piece. No range is negated. */
  private List<Term> pieces(ValueSet values, boolean negated) {
    List<Object> singles = new ArrayList<>();
    List<Term> pieces = new ArrayList<>();
    for (Interval interval : values.intervals()) {
      Object single = interval.single();
      String prefix = interval.prefix();
      if (interval.line() == Line.NETWORK) {
        addNetworks(
            interval, singles, within -> pieces.add(new Term.Within(name, within, negated)));
      } else if (single != null) {
        singles.add(single);
      } else if (prefix != null) {
        pieces.add(like(new TriePieces.Piece(Line.TEXT, prefix, /* isPrefix= */ true, negated)));
      } else {
        pieces.add(
            new Term.Range(
                name,
                type(),
                end(interval.lower(), Cut.Side.BELOW),
                end(interval.upper(), Cut.Side.ABOVE)));
      }
    }
    if (!singles.isEmpty()) {
      pieces.add(0, new Term.OneOf(name, type(), singles, negated));
    }
    return pieces;
  }

  private static Optional<Term.End> end(Cut cut, Cut.Side closed) {
    return cut.isEnd()
        ? Optional.empty()
        : Optional.of(new Term.End(cut.value(), cut.side() == closed));
  }

  /**
   * Walks the trie of networks, and takes each with all inside it where those lie in the interval.
   */
  private static void addNetworks(
      Interval interval, List<Object> singles, Consumer<String> wholes) {
    Network end = interval.upper().isEnd() ? null : (Network) interval.upper().value();
    Network next = interval.lower().isEnd() ? Network.ALL_V4 : (Network) interval.lower().value();
    while (next != null && !next.equals(end)) {
      Network past = next.firstPast();
      if (!next.isAddress() && (end == null || (past != null && past.compareTo(end) <= 0))) {
        wholes.accept(NetworkText.print(next));
        next = past;
      } else {
        singles.add(NetworkText.print(next));
        next = next.next();
      }
    }
  }
}
