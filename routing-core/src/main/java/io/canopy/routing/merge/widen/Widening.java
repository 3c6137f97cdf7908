package io.canopy.routing.merge.widen;

import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.filter.formula.Constraint;
import io.canopy.filter.formula.Formula;
import io.canopy.filter.internal.Parts;
import io.canopy.filter.set.Coarsening;
import io.canopy.filter.set.Interval;
import io.canopy.filter.set.Line;
import io.canopy.filter.set.ValueSet;
import io.canopy.routing.merge.stage.BudgetMeter;
import io.canopy.routing.merge.stage.Hints;
import io.canopy.routing.traffic.Traffic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Makes a conjunction shorter by letting it match more, at the least cost in traffic. */
public final class Widening {
  /** Each step of shortening tries every part, so a conjunction with more first loses the rest. */
  private static final int MOST_PARTS_WEIGHED = 16;

  private final Traffic traffic;
  private final Hints hints;
  private final BudgetMeter budget;

  public Widening(Traffic traffic, Hints hints, BudgetMeter budget) {
    this.traffic = traffic;
    this.hints = hints;
    this.budget = budget;
  }

  /**
   * Returns a conjunction with one range for each attribute that has ranges of numbers or times.
   */
  public Conjunction closed(Conjunction filter) {
    List<Formula> parts = new ArrayList<>(Parts.of(filter).parts());
    parts.replaceAll(
        part ->
            part instanceof Constraint on && isClosable(on.values()) && !hints.isFixed(part)
                ? Constraint.of(
                    on.name(), Coarsening.adding(on.values(), List.of(on.values().hull())))
                : part);
    return Parts.join(parts);
  }

  /** Returns a conjunction with those gaps between its ranges filled that a model has filled. */
  public Conjunction closedLike(Conjunction filter, Conjunction model) {
    List<Formula> parts = new ArrayList<>(Parts.of(filter).parts());
    for (int i = 0; i < parts.size() && parts.get(i) instanceof Constraint own; i++) {
      ValueSet set = own.values();
      ValueSet wide = Parts.valuesOn(Parts.of(model), own.name(), set.view().line());
      if (wide != null && set.view() == wide.view() && set.intervalCount() > wide.intervalCount()) {
        List<Interval> fillings = new ArrayList<>();
        for (int gap = 1; gap < set.intervalCount(); gap++) {
          Interval both =
              Coarsening.term(
                  new Interval(
                      set.view().line(), set.interval(gap - 1).lower(), set.interval(gap).upper()));
          if (wide.encloses(both)) {
            fillings.add(both);
          }
        }
        parts.set(i, Constraint.of(own.name(), Coarsening.adding(set, fillings)));
      }
    }
    return Parts.join(parts);
  }

  private static boolean isClosable(ValueSet set) {
    return (set.view() == Line.NUMBER || set.view() == Line.TIME)
        && set.intervalCount() > 1
        && !set.isFinite();
  }

  private record Gap(int part, Interval filling, double cost) {}

  /**
   * Fills the gaps that add least traffic, until a conjunction lists at most so many terms beyond
   * one for each attribute.
   */
  public Conjunction coarsened(Conjunction filter, long mostExtraTerms) {
    List<Formula> parts = new ArrayList<>(Parts.of(filter).parts());
    List<Gap> gaps = new ArrayList<>();
    for (int i = 0; i < parts.size() && parts.get(i) instanceof Constraint constraint; i++) {
      if (!hints.isFixed(constraint)) {
        addGaps(i, constraint, mostExtraTerms > 0, gaps);
      }
    }
    if (gaps.size() <= mostExtraTerms) {
      return filter;
    }
    gaps.sort(Comparator.comparingDouble(Gap::cost));
    List<Gap> filled = gaps.subList(0, gaps.size() - (int) mostExtraTerms);
    for (int i = 0; i < parts.size() && parts.get(i) instanceof Constraint constraint; i++) {
      List<Interval> fillings = new ArrayList<>();
      for (Gap gap : filled) {
        if (gap.part == i) {
          fillings.add(gap.filling);
        }
      }
      if (!fillings.isEmpty()) {
        parts.set(
            i, Constraint.of(constraint.name(), Coarsening.adding(constraint.values(), fillings)));
      }
    }
    return Parts.join(parts);
  }

  /** A gap costs the share by which filling it widens its set. */
  private void addGaps(int part, Constraint constraint, boolean weighed, List<Gap> gaps) {
    List<Interval> intervals =
        constraint.values().intervalCount() < 2 ? List.of() : constraint.values().intervals();
    double[] shares = new double[intervals.size()];
    Arrays.setAll(shares, i -> weighed ? traffic.share(constraint, intervals.get(i)) : 1);
    double whole = Arrays.stream(shares).sum();
    for (int i = 1; i < intervals.size(); i++) {
      Interval both =
          new Interval(
              intervals.get(i).line(), intervals.get(i - 1).lower(), intervals.get(i).upper());
      Interval filling = Coarsening.term(both);
      double added = weighed ? traffic.share(constraint, filling) - shares[i - 1] - shares[i] : 0;
      gaps.add(new Gap(part, filling, added / whole));
    }
  }

  /**
   * Returns a conjunction that covers the given one and fits the length: match-all, if no other
   * does.
   */
  public Conjunction fitted(Conjunction filter) {
    int excess = budget.limitsLength() ? budget.lengthOf(filter) - budget.mostCharacters() : 0;
    if (excess <= 0) {
      return filter;
    }
    Conjunction simpler = simplified(filter);
    Conjunction rounded = rounded(filter, excess);
    return (rounded != null && traffic.share(rounded) < traffic.share(simpler)) ? rounded : simpler;
  }

  /**
   * Returns a conjunction that fits because its numbers have fewer decimals, or null if that is not
   * enough.
   */
  private @Nullable Conjunction rounded(Conjunction filter, int excess) {
    List<Formula> parts = new ArrayList<>(Parts.of(filter).parts());
    int decimals = 0;
    long numbers = 0;
    for (Formula part : parts) {
      if (part instanceof Constraint constraint && !hints.isFixed(part)) {
        decimals = Math.max(decimals, Coarsening.decimals(constraint.values()));
        numbers += Coarsening.boundsOf(constraint.values()).count();
      }
    }
    for (long kept = decimals - (excess + numbers - 1) / Math.max(1, numbers);
        numbers > 0 && kept >= 0;
        kept--) {
      int places = (int) kept;
      parts.replaceAll(
          part ->
              (part instanceof Constraint constraint && !hints.isFixed(part))
                  ? Constraint.of(
                      constraint.name(), Coarsening.rounded(constraint.values(), places))
                  : part);
      Conjunction shorter = Parts.join(parts);
      if (budget.fits(shorter)) {
        return shorter;
      }
    }
    return null;
  }

  private Conjunction simplified(Conjunction filter) {
    Conjunction wider = filter;
    while (!budget.fits(wider) && Parts.of(wider).count() > 0) {
      long extra = Parts.extraTerms(wider);
      long kept = Math.min(extra - 1, extra * budget.mostCharacters() / budget.lengthOf(wider));
      Conjunction coarser = extra == 0 ? wider : coarsened(wider, kept);
      wider = coarser.size() < wider.size() ? coarser : shortened(wider);
    }
    return wider;
  }

  /** Takes the step that adds least traffic for each character that it saves. */
  private Conjunction shortened(Conjunction filter) {
    List<Formula> parts = Parts.of(filter).parts();
    if (parts.size() > MOST_PARTS_WEIGHED) {
      Comparator<Formula> keptFirst =
          Comparator.comparingDouble(
              part -> hints.isFixed(part) ? -1 : traffic.share(Parts.join(List.of(part))));
      return Parts.join(parts.stream().sorted(keptFirst).limit(parts.size() * 3L / 4).toList());
    }
    Conjunction best = bestStep(filter, part -> !hints.isFixed(part));
    best = best != null ? best : bestStep(filter, hints::isFixed);
    return best != null ? best : Filter.all();
  }

  /**
   * Returns the best step short of match-all on the parts that pass a test, or null if none helps.
   */
  private @Nullable Conjunction bestStep(Conjunction filter, Predicate<Formula> test) {
    double share = traffic.share(filter);
    int length = budget.lengthOf(filter);
    Conjunction best = null;
    double bestCost = Double.MAX_VALUE;
    for (int i = 0; i < Parts.of(filter).count(); i++) {
      for (Conjunction step :
          test.test(Parts.of(filter).part(i)) ? stepsOn(filter, i) : List.<Conjunction>of()) {
        int saved = length - Math.max(budget.lengthOf(step), budget.mostCharacters());
        double cost = (traffic.share(step) - share) / saved;
        if (saved > 0 && cost < bestCost && Parts.of(step).count() > 0) {
          best = step;
          bestCost = cost;
        }
      }
    }
    return best;
  }

  private static List<Conjunction> stepsOn(Conjunction filter, int index) {
    List<Formula> rest = new ArrayList<>(Parts.of(filter).parts());
    Formula part = rest.remove(index);
    List<Conjunction> steps = new ArrayList<>(List.of(Parts.join(rest)));
    if (part instanceof Constraint constraint) {
      Coarsening.shorter(constraint.values()).stream()
          .map(wider -> Parts.replace(filter, index, wider))
          .filter(Objects::nonNull)
          .forEach(steps::add);
    }
    return steps;
  }
}
