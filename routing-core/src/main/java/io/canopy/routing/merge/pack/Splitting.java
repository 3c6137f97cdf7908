package io.canopy.routing.merge.pack;

import com.google.common.collect.Lists;
import io.canopy.filter.Conjunction;
import io.canopy.filter.formula.Constraint;
import io.canopy.filter.formula.Junction;
import io.canopy.filter.internal.Parts;
import io.canopy.filter.set.Runs;
import io.canopy.filter.set.ValueSet;
import io.canopy.routing.merge.stage.BudgetMeter;
import io.canopy.routing.merge.stage.Stage;
import io.canopy.routing.merge.stage.Tally;
import io.canopy.routing.structure.Delta;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Cuts each input that is too long into pieces that fit, where a list of its values allows that.
 */
public final class Splitting implements Stage<Conjunction> {
  /**
   * Several long lists multiply. Past this many times the pieces that the text needs, splitting is
   * given up.
   */
  private static final int MOST_WASTE = 8;

  private final BudgetMeter budget;
  private final Map<Conjunction, List<Conjunction>> split = new HashMap<>();
  private final Tally<Conjunction> outputs = new Tally<>();

  public Splitting(BudgetMeter budget) {
    this.budget = budget;
  }

  /**
   * Returns pieces that fit and together match just what a conjunction does, or else the
   * conjunction.
   */
  public static List<Conjunction> piecesOf(Conjunction filter, BudgetMeter budget) {
    if (budget.fits(filter)) {
      return List.of(filter);
    }
    // A filter that the upstream cannot measure has an endless length, but only so many terms.
    long needed = Math.min(filter.size(), 1L + budget.lengthOf(filter) / budget.mostCharacters());
    long most = MOST_WASTE * needed;
    List<Conjunction> pieces = new ArrayList<>();
    Deque<Conjunction> pending = new ArrayDeque<>(List.of(filter));
    for (Conjunction next; (next = pending.poll()) != null; ) {
      List<Conjunction> cut = budget.fits(next) ? List.of(next) : cut(next, budget);
      if (cut.size() == 1) {
        pieces.add(next);
      } else {
        Lists.reverse(cut).forEach(pending::push);
      }
      if (pieces.size() + pending.size() > most) {
        return List.of(filter);
      }
    }
    return pieces;
  }

  /** Divides the longest list into about as many runs as the length calls for. */
  private static List<Conjunction> cut(Conjunction filter, BudgetMeter budget) {
    Junction parts = Parts.of(filter);
    ValueSet longest = ValueSet.NOTHING;
    int index = 0;
    for (int i = 0; i < parts.count() && parts.part(i) instanceof Constraint constraint; i++) {
      if (constraint.values().intervalCount() > longest.intervalCount()) {
        longest = constraint.values();
        index = i;
      }
    }
    int count = longest.intervalCount();
    if (count < 2) {
      return List.of(filter);
    }
    double share = 0.9 * budget.mostCharacters() / budget.lengthOf(filter);
    int runs = (int) Math.min(count, Math.ceil(1 / share));
    List<Conjunction> pieces = new ArrayList<>();
    for (ValueSet run : Runs.of(longest, (count + runs - 1) / runs)) {
      Conjunction piece = Parts.replace(filter, index, run);
      if (piece == null) {
        return List.of(filter);
      }
      pieces.add(piece);
    }
    return pieces;
  }

  @Override
  public Delta<Conjunction> apply(Delta<Conjunction> change) {
    for (Conjunction input : change.removed()) {
      Objects.requireNonNullElse(split.remove(input), List.of(input)).forEach(outputs::remove);
    }
    for (Conjunction input : change.added()) {
      List<Conjunction> pieces = piecesOf(input, budget);
      pieces.forEach(outputs::add);
      if (pieces.size() > 1) {
        split.put(input, pieces);
      }
    }
    return outputs.take();
  }
}
