package io.canopy.filter;

import com.google.common.collect.Lists;
import io.canopy.filter.formula.Constraint;
import io.canopy.filter.formula.Formula;
import io.canopy.filter.formula.Junction;
import io.canopy.filter.logic.FirstEdition;
import io.canopy.filter.set.Glob;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The steps of {@link Term#wider}. None leads back to a term that it may have come from. */
final class WiderTerms {
  private WiderTerms() {}

  static Term of(Term term) {
    if (term instanceof Term.OneOf list) {
      return of(list);
    } else if (term instanceof Term.Range range) {
      return of(range);
    } else if (term instanceof Term.Like like) {
      return like.negated() ? any(like.name(), Term.Type.TEXT) : of(like);
    } else if (term instanceof Term.Within within) {
      return any(within.name(), Term.Type.NETWORK);
    } else if (term instanceof Term.OtherType other) {
      return new Term.HasValue(other.name());
    } else if (term instanceof Term.Regexp
        || term instanceof Term.Topic
        || term instanceof Term.Subject) {
      return FormulaTerms.of(FirstEdition.around(TermFormulas.of(term)));
    } else if (term instanceof Term.Comparison || term instanceof Term.Inside) {
      List<Formula> parts = Junction.asConjunction(TermFormulas.of(term)).parts();
      return FormulaTerms.of(
          Junction.allOf(parts.stream().filter(Constraint.class::isInstance).toList()));
    }
    return Term.All.TRUE;
  }

  private static Term any(String name, Term.Type type) {
    return new Term.Range(name, type, Optional.empty(), Optional.empty());
  }

  private static Term of(Term.OneOf list) {
    if (list.negated()) {
      return any(list.name(), list.type());
    } else if (list.values().size() != 1) {
      return new Term.Any(
          Lists.transform(
              list.values(),
              value -> new Term.OneOf(list.name(), list.type(), List.of(value), false)));
    } else if (list.type() == Term.Type.BOOLEAN) {
      return any(list.name(), list.type());
    } else if (list.type() == Term.Type.NETWORK) {
      return new Term.Within(list.name(), (String) list.values().get(0), false);
    }
    Optional<Term.End> end = Optional.of(new Term.End(list.values().get(0), true));
    return new Term.Range(list.name(), list.type(), end, end);
  }

  private static Term of(Term.Range range) {
    String name = range.name();
    Term.Type type = range.type();
    if (range.lower().isEmpty() && range.upper().isEmpty()) {
      return type == Term.Type.TIME || type == Term.Type.NETWORK
          ? any(name, Term.Type.TEXT)
          : new Term.HasValue(name);
    } else if (type == Term.Type.TEXT) {
      return startingWith(name, TermFormulas.intervalOf(range).sharedPrefix().codePoints(), false);
    }
    Term closed = new Term.Range(name, type, closed(range.lower()), closed(range.upper()));
    if (!closed.equals(range)) {
      return closed;
    }
    return range.lower().isEmpty() || range.upper().isEmpty()
        ? any(name, type)
        : new Term.All(
            List.of(
                new Term.Range(name, type, range.lower(), Optional.empty()),
                new Term.Range(name, type, Optional.empty(), range.upper())));
  }

  private static Optional<Term.End> closed(Optional<Term.End> end) {
    return end.map(each -> new Term.End(each.value(), true));
  }

  /** First each {@code _} becomes a {@code %}, and then all goes but the text at the start. */
  private static Term of(Term.Like like) {
    Glob glob = TermFormulas.globOf(like);
    if (glob.tokens().anyMatch(token -> token == Glob.ONE)) {
      return SetTerms.like(
          like.name(),
          glob.tokens().map(token -> token < 0 ? Glob.ANY : token),
          like.ignoresCase(),
          false);
    }
    Term prefix =
        startingWith(like.name(), glob.tokens().takeWhile(token -> token >= 0), like.ignoresCase());
    return prefix.equals(like) ? any(like.name(), Term.Type.TEXT) : prefix;
  }

  private static Term startingWith(String name, IntStream prefix, boolean ignoresCase) {
    Term.Like like =
        SetTerms.like(name, IntStream.concat(prefix, IntStream.of(Glob.ANY)), ignoresCase, false);
    return like.pattern().equals("%") ? any(name, Term.Type.TEXT) : like;
  }
}
