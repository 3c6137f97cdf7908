package io.canopy.routing.merge.exact;

import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.primitives.Longs;
import io.canopy.filter.Conjunction;
import io.canopy.routing.merge.stage.BudgetMeter;
import io.canopy.routing.merge.stage.StageLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;

/** Puts inputs together into the pieces of a {@link StageLayout}, and writes pieces down as one. */
final class Regrouping {
  private final Rule rule;
  private final BudgetMeter budget;

  /** The pieces that are part of no other yet. Two may have the same filter. */
  private final ListMultimap<Conjunction, Piece> free = LinkedListMultimap.create();

  private Regrouping(Rule rule, BudgetMeter budget) {
    this.rule = rule;
    this.budget = budget;
  }

  /** Adds the mergers in a piece, each after its parts. */
  static void describe(Piece piece, List<StageLayout.Group> groups) {
    if (!piece.parts.isEmpty()) {
      piece.parts.forEach(part -> describe(part, groups));
      groups.add(
          new StageLayout.Group(
              piece.filter, piece.parts.stream().map(part -> part.filter).toList()));
    }
  }

  /** Returns the pieces that are left at the top when the groups have been made. */
  static Collection<Piece> topsOf(
      List<Piece> inputs, List<StageLayout.Group> groups, Rule rule, BudgetMeter budget) {
    if (groups.isEmpty()) {
      return inputs;
    }
    Regrouping regrouping = new Regrouping(rule, budget);
    inputs.forEach(input -> regrouping.free.put(input.filter, input));
    groups.forEach(regrouping::make);
    return regrouping.free.values();
  }

  private void make(StageLayout.Group group) {
    List<Piece> parts = new ArrayList<>();
    for (Conjunction filter : group.parts()) {
      List<Piece> alike = free.get(filter);
      if (!alike.isEmpty()) {
        parts.add(alike.remove(alike.size() - 1));
      }
    }
    boolean isWhole = parts.size() == group.parts().size() && parts.size() > 1;
    if (isWhole && group.isSound() && budget.fits(group.merger())) {
      free.put(group.merger(), new Piece(group.merger(), parts, commonKey(parts)));
    } else {
      parts.forEach(part -> free.put(part.filter, part));
    }
  }

  /** Keys are hashes, which another release may work out differently, so none is stored. */
  private long commonKey(List<Piece> parts) {
    long[] others = rule.keys(parts.get(1).filter);
    return Arrays.stream(rule.keys(parts.get(0).filter))
        .filter(key -> Longs.contains(others, key))
        .findFirst()
        .orElse(0);
  }
}
