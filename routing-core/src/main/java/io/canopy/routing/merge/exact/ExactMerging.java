package io.canopy.routing.merge.exact;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.filter.internal.Parts;
import io.canopy.routing.merge.stage.BudgetMeter;
import io.canopy.routing.merge.stage.Origin;
import io.canopy.routing.merge.stage.Stage;
import io.canopy.routing.merge.stage.StageLayout;
import io.canopy.routing.structure.Delta;
import it.unimi.dsi.fastutil.objects.Object2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Merges by a rule as inputs come and go.
 *
 * <p>A merger is a small tree of {@link Piece}s. Deleting a component dissolves the mergers above
 * it. What is left of each is merged anew and looks for partners again, in the same change. In a
 * table a merger is bounded, and so are the work and the text that a change costs.
 */
public final class ExactMerging implements Stage<Conjunction> {
  private static final int MOST_COMPONENTS = 64;

  /**
   * A merger lists no more values and ranges than this beyond one for each attribute, unless a part
   * did.
   */
  private static final int MOST_EXTRA_TERMS = 31;

  /** A merger of no more terms is cheap to examine for what it covers. */
  private static final int FEW_EXTRA_TERMS = 3;

  /** Among more inputs, even a short list covers too few to pay for the search. */
  private static final int FEW_INPUTS = 256;

  /**
   * An input with a longer list is not added to. It is mostly a neighbour's merger, and each change
   * of it would deal the values out anew at every router on the way.
   */
  private static final int LONG_LIST = 8;

  private static final int PARTNERS_TRIED = 4;

  /** So many additions in one change are grouped, and not paired one by one. */
  private static final int MANY = 64;

  private final Rule rule;
  private final BudgetMeter budget;
  private final boolean bounded;
  private final Map<Conjunction, Piece> inputs = new Object2ObjectOpenHashMap<>(2);
  private final Partners partners = new Partners();
  private final Tops tops = new Tops();
  private Backoff backoff = new Backoff();

  /**
   * Inputs that came while merging rested. Each is an output as it is, until it is caught up with.
   */
  private final ObjectLinkedOpenHashSet<Piece> skipped = new ObjectLinkedOpenHashSet<>(2);

  private @Nullable StageLayout resumed;

  private ExactMerging(Rule rule, BudgetMeter budget, boolean bounded) {
    this.rule = rule;
    this.budget = budget;
    this.bounded = bounded;
  }

  /** Returns the stage for a table, whose mergers stay small and within the budget's length. */
  public static ExactMerging bounded(Rule rule, BudgetMeter budget) {
    return new ExactMerging(rule, budget, true);
  }

  /** Returns the stage for a set from which nothing will be deleted. */
  public static ExactMerging unbounded(Rule rule) {
    return new ExactMerging(rule, BudgetMeter.unlimited(), false);
  }

  @Override
  public Delta<Conjunction> apply(Delta<Conjunction> change) {
    for (Conjunction input : change.removed()) {
      Piece deleted = requireNonNull(inputs.remove(input));
      skipped.remove(deleted);
      dissolve(deleted);
    }
    List<Piece> added = new ArrayList<>(change.added().size());
    for (Conjunction input : change.added()) {
      Piece piece = new Piece(input, List.of(), 0);
      inputs.put(input, piece);
      added.add(piece);
    }
    if (resumed != null) {
      follow(resumed, added);
      resumed = null;
    } else if (!bounded || added.size() >= MANY) {
      new Grouping(rule, this::merger).merge(added).forEach(this::offer);
    } else {
      added.forEach(this::admit);
    }
    if (inputs.isEmpty()) {
      backoff = new Backoff();
    }
    return tops.take();
  }

  @Override
  public void describe(StageLayout layout) {
    tops.all()
        .forEach(
            top -> {
              Regrouping.describe(top, layout.exact());
              if (top.examined) {
                layout.examined().add(top.filter);
              }
            });
    skipped.forEach(piece -> layout.skipped().add(piece.filter));
  }

  @Override
  public void resume(StageLayout layout) {
    resumed = layout;
  }

  private void follow(StageLayout layout, List<Piece> added) {
    Multiset<Conjunction> examined = HashMultiset.create(layout.examined());
    Set<Conjunction> waiting = new HashSet<>(layout.skipped());
    for (Piece top : Regrouping.topsOf(added, layout.exact(), rule, budget)) {
      if (top.parts.isEmpty() && waiting.contains(top.filter)) {
        skipped.add(top);
        tops.add(top, false);
      } else {
        tops.add(top, examined.remove(top.filter));
        awaitPartners(top, keysOf(top));
      }
    }
  }

  private void admit(Piece piece) {
    if (backoff.isResting()) {
      backoff.skipped(piece.filter, rule.keys(piece.filter));
      skipped.add(piece);
      tops.add(piece, false);
    } else {
      offer(piece);
      backoff.tried(piece.whole != null);
      catchUp(1);
    }
  }

  @Override
  public Delta<Conjunction> refresh() {
    catchUp(skipped.size());
    backoff = new Backoff();
    return tops.take();
  }

  private void catchUp(int count) {
    for (int i = 0; i < count && !skipped.isEmpty(); i++) {
      Piece piece = skipped.removeFirst();
      tops.remove(piece);
      offer(piece);
    }
  }

  /** Merges a piece for as long as it finds a partner, and puts the result at the top. */
  private void offer(Piece offered) {
    Piece piece = offered;
    long[] keys = keysOf(piece);
    for (Piece merger; (merger = mergeWithPartner(piece, keys)) != null; ) {
      piece = merger;
      keys = keysOf(piece);
    }
    tops.add(piece, !bounded || !rule.isPerfect() || isWorthExamining(piece));
    awaitPartners(piece, keys);
  }

  private long[] keysOf(Piece piece) {
    return bounded && piece.parts.isEmpty()
        ? rule.keys(piece.filter, LONG_LIST)
        : rule.keys(piece.filter);
  }

  private void awaitPartners(Piece piece, long[] keys) {
    if (!bounded
        || (piece.weight < MOST_COMPONENTS && Parts.extraTerms(piece.filter) < MOST_EXTRA_TERMS)) {
      partners.add(piece, keys);
    }
  }

  /** See {@link Tops}. */
  private boolean isWorthExamining(Piece piece) {
    boolean isCheap =
        Parts.extraTerms(piece.filter) <= FEW_EXTRA_TERMS && inputs.size() <= FEW_INPUTS;
    return !piece.isPoint() && (isCheap || !piece.isPlainList());
  }

  private @Nullable Piece mergeWithPartner(Piece piece, long[] keys) {
    for (long key : keys) {
      for (Piece partner : Iterables.limit(partners.under(key), PARTNERS_TRIED)) {
        List<Piece> both = List.of(partner, piece);
        Conjunction merged = merged(both);
        if (merged != null && isSmallEnough(merged, piece)) {
          withdraw(partner);
          return Piece.merger(merged, both, key);
        }
        if (partner.weight > 1 && piece.weight == 1 && merged != null) {
          partners.remove(partner); // It has no room for one more, and would only block the queue.
          return mergeWithPartner(piece, keys);
        }
      }
    }
    return null;
  }

  private @Nullable Piece merger(List<Piece> pieces, long key) {
    Conjunction merged = merged(pieces);
    return merged != null && isSmallEnough(merged, pieces.get(0))
        ? Piece.merger(merged, pieces, key)
        : null;
  }

  private @Nullable Conjunction merged(List<Piece> pieces) {
    int weight = 0;
    for (Piece piece : pieces) {
      weight += piece.weight;
    }
    return bounded && weight > MOST_COMPONENTS
        ? null
        : rule.merge(Lists.transform(pieces, piece -> piece.filter));
  }

  private boolean isSmallEnough(Conjunction merged, Piece part) {
    return !bounded
        || (Parts.extraTerms(merged) <= Math.max(MOST_EXTRA_TERMS, Parts.extraTerms(part.filter))
            && budget.fits(merged));
  }

  private void withdraw(Piece top) {
    partners.remove(top);
    tops.remove(top);
  }

  private void dissolve(Piece deleted) {
    withdraw(deleted.top());
    List<Piece> survivors = new ArrayList<>();
    for (Piece gone = deleted; gone.whole != null; gone = gone.whole) {
      List<Piece> rest = new ArrayList<>(gone.whole.parts);
      rest.remove(gone);
      rest.forEach(part -> part.whole = null);
      Conjunction merged = rest.size() < 2 ? null : merged(rest);
      if (merged != null && budget.fits(merged)) {
        survivors.add(new Piece(merged, rest, gone.whole.mergedOn));
      } else {
        survivors.addAll(rest);
      }
    }
    survivors.forEach(this::offer);
  }

  @Override
  public Conjunction outputOf(Conjunction input) {
    return tops.outputOf(requireNonNull(inputs.get(input)).top());
  }

  @Override
  public List<Origin> originsOf(Filter output) {
    Conjunction top = (Conjunction) output;
    List<Conjunction> components = tops.with(top).flatMap(Piece::inputs).toList();
    return List.of(
        new Origin(
            top,
            components,
            tops.under(top).flatMap(Piece::inputs).toList(),
            !rule.isPerfect() && !components.contains(top)));
  }
}
