package io.canopy.filter.formula;

import com.google.common.collect.Lists;
import io.canopy.filter.event.Name;
import io.canopy.filter.set.ValueSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** All of some formulas, or any of them. With no parts these are TRUE and FALSE. */
public final class Junction implements Formula {
  private static final Junction TRUE = new Junction(true, new Formula[0]);
  private static final Junction FALSE = new Junction(false, new Formula[0]);

  private final boolean all;
  private final Formula[] parts;
  private final int hash;

  private Junction(boolean all, Formula[] parts) {
    this.all = all;
    this.parts = parts;
    int mixed = all ? 1 : 2;
    for (Formula part : parts) {
      mixed = Integer.rotateLeft(mixed * 0x9E3779B9, 13) + part.hashCode();
    }
    this.hash = mixed;
  }

  public static Junction constant(boolean truth) {
    return truth ? TRUE : FALSE;
  }

  /** Returns the canonical formula for all of these. */
  public static Formula allOf(List<? extends Formula> formulas) {
    return of(true, formulas);
  }

  /**
   * Returns all of the parts that are left of a conjunction that has been widened. A place goes if
   * its box has, since it would bring that back.
   */
  public static Formula allLeft(List<Formula> parts) {
    List<Formula> kept = new ArrayList<>(parts);
    kept.removeIf(
        part ->
            part instanceof Predication place
                && !place.box().stream().allMatch(side -> follows(side, parts)));
    return allOf(kept);
  }

  private static boolean follows(Constraint side, List<Formula> parts) {
    return parts.stream()
        .anyMatch(
            part ->
                part instanceof Constraint on
                    && on.name().equals(side.name())
                    && side.values().covers(on.values()));
  }

  /** Returns the canonical formula for any of these. */
  public static Formula anyOf(List<? extends Formula> formulas) {
    return of(false, formulas);
  }

  /** Returns a canonical formula as a conjunction, even one of a single part. */
  public static Junction asConjunction(Formula formula) {
    return formula instanceof Junction junction && junction.all
        ? junction
        : new Junction(true, new Formula[] {formula});
  }

  /**
   * Flattens, sorts, drops repeats, and joins the constraints that share a name and a view. A
   * conjunction gains the {@linkplain Predication#box boxes} of its parts.
   */
  static Formula of(boolean all, List<? extends Formula> formulas) {
    List<Formula> flat = new ArrayList<>(formulas.size());
    formulas.forEach(formula -> flatten(all, formula, flat));
    if (all) {
      flat.addAll(boxesOf(flat));
    }
    Collections.sort(flat);
    List<Formula> parts = new ArrayList<>(flat.size());
    for (int from = 0, to; from < flat.size(); from = to) {
      Formula first = flat.get(from);
      to = from + 1;
      while (to < flat.size() && belongTogether(first, flat.get(to))) {
        to++;
      }
      if (first instanceof Constraint constraint && to - from > 1) {
        List<ValueSet> sets =
            Lists.transform(flat.subList(from, to), c -> ((Constraint) c).values());
        for (ValueSet set : all ? SameAttribute.allOf(sets) : SameAttribute.anyOf(sets)) {
          flatten(all, Constraint.of(constraint.name(), set), parts);
        }
      } else {
        parts.add(first);
      }
    }
    if (parts.contains(constant(!all))) {
      return constant(!all);
    }
    return parts.size() == 1 ? parts.get(0) : new Junction(all, parts.toArray(new Formula[0]));
  }

  private static List<Constraint> boxesOf(List<Formula> formulas) {
    List<Constraint> boxes = new ArrayList<>(0);
    for (Formula formula : formulas) {
      if (formula instanceof Predication predication) {
        boxes.addAll(predication.box());
      }
    }
    return boxes;
  }

  private static void flatten(boolean all, Formula formula, List<Formula> flat) {
    if (formula instanceof Junction junction && (junction.all == all || junction.count() == 1)) {
      for (Formula part : junction.parts) {
        flatten(all, part, flat);
      }
    } else {
      flat.add(formula);
    }
  }

  private static boolean belongTogether(Formula a, Formula b) {
    return (a instanceof Constraint x && b instanceof Constraint y)
        ? x.name().equals(y.name())
        : a.equals(b);
  }

  /** Tells AND from OR. */
  public boolean isAll() {
    return all;
  }

  public int count() {
    return parts.length;
  }

  /** Returns a part by its place in canonical order. */
  public Formula part(int index) {
    return parts[index];
  }

  public List<Formula> parts() {
    return Collections.unmodifiableList(Arrays.asList(parts));
  }

  /** Returns the parts less the boxes that follow from the others, and so need not be written. */
  public List<Formula> stated() {
    List<Constraint> boxes = all ? boxesOf(parts()) : List.of();
    if (boxes.isEmpty()) {
      return parts();
    }
    Set<Formula> implied = Set.copyOf(asConjunction(allOf(boxes)).parts());
    return parts().stream().filter(part -> !implied.contains(part)).toList();
  }

  int compareParts(Junction other) {
    int order = 0;
    for (int i = 0; order == 0 && i < parts.length && i < other.parts.length; i++) {
      order = parts[i] == other.parts[i] ? 0 : parts[i].compareTo(other.parts[i]);
    }
    return order != 0 ? order : parts.length - other.parts.length;
  }

  @Override
  public void forEachName(Consumer<Name> action) {
    for (Formula part : parts) {
      part.forEachName(action);
    }
  }

  @Override
  public long size() {
    long size = 0;
    for (Formula part : parts) {
      size += part.size();
    }
    return size;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof Junction that) || hash != that.hash || all != that.all) {
      return false;
    }
    return this == that || Arrays.equals(parts, that.parts);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
