package io.canopy.format;

import static java.util.Objects.requireNonNull;

import io.canopy.filter.Filter;
import io.canopy.filter.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Widens terms into those that a {@link CustomTarget} can say, and prints them. */
final class TermWriter {
  private final CustomTarget target;
  private final Map<Term, Optional<String>> conditions = new HashMap<>();

  TermWriter(CustomTarget target) {
    this.target = target;
  }

  /** Returns a term that holds wherever the given one does, and has a condition for each leaf. */
  Term sayable(Term term) {
    return sayable(term, /* loosens= */ true);
  }

  /** What has been loosened is not again, which might never end. */
  private Term sayable(Term term, boolean loosens) {
    List<Term> parts = partsOf(term);
    if (parts != null) {
      Set<Term> flat = new LinkedHashSet<>();
      for (Term part : parts) {
        Term said = sayable(part, loosens);
        flat.addAll(
            said.getClass() == term.getClass() ? requireNonNull(partsOf(said)) : List.of(said));
      }
      if (flat.contains(Term.All.TRUE)) {
        return Term.All.TRUE;
      }
      return flat.size() == 1
          ? flat.iterator().next()
          : term instanceof Term.All
              ? new Term.All(List.copyOf(flat))
              : new Term.Any(List.copyOf(flat));
    }
    Term loose = loosens ? target.loosen(term) : term;
    if (!loose.equals(term) && loose.toFilter().covers(term.toFilter())) {
      return sayable(loose, /* loosens= */ false);
    }
    return conditionOf(term).isPresent() ? term : sayable(term.wider(), loosens);
  }

  private static @Nullable List<Term> partsOf(Term term) {
    return term instanceof Term.All all
        ? all.terms()
        : term instanceof Term.Any any ? any.terms() : null;
  }

  private Optional<String> conditionOf(Term leaf) {
    return conditions.computeIfAbsent(leaf, target::condition);
  }

  String print(Term sayable) {
    List<Term> parts = partsOf(sayable);
    if (parts == null) {
      return conditionOf(sayable).orElseThrow();
    }
    Set<String> texts = new LinkedHashSet<>();
    for (Term part : parts) {
      texts.add(print(part));
    }
    if (texts.size() == 1) {
      return texts.iterator().next();
    }
    return sayable instanceof Term.All
        ? target.allOf(List.copyOf(texts))
        : target.anyOf(List.copyOf(texts));
  }

  /** Returns a sentence for each condition of a filter that cannot be written as it is. */
  List<String> widenings(Filter filter) {
    List<String> widenings = new ArrayList<>();
    for (Filter condition : Widenings.conditionsOf(filter)) {
      Term said = sayable(condition.toTerm());
      Widenings.of(condition, condition, said.toFilter(), print(said)).ifPresent(widenings::add);
    }
    return widenings;
  }
}
