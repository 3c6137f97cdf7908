package io.canopy.routing.merge.stage;

import com.google.common.collect.Iterables;
import io.canopy.filter.Conjunction;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * What a conjunction among a stage's outputs stands for.
 *
 * @param components the inputs that it was made from
 * @param covered further inputs that it makes needless
 * @param widened whether it may match events that those do not
 */
public record Origin(
    Conjunction filter, List<Conjunction> components, List<Conjunction> covered, boolean widened) {
  /** Returns the origin of an input that is passed on as it is. */
  public static Origin of(Conjunction input) {
    return new Origin(input, List.of(input), List.of(), false);
  }

  /** Returns the components, and then the covered inputs. */
  public Iterable<Conjunction> inputs() {
    return Iterables.concat(components, covered);
  }

  /** Returns this origin in terms of the inputs of an earlier stage, whose outputs it names. */
  public Origin through(Function<Conjunction, List<Origin>> earlier) {
    Set<Conjunction> made = new LinkedHashSet<>();
    Set<Conjunction> under = new LinkedHashSet<>();
    boolean wider = widened;
    for (Conjunction between : components) {
      for (Origin inner : earlier.apply(between)) {
        made.addAll(inner.components);
        under.addAll(inner.covered);
        wider |= inner.widened;
      }
    }
    for (Conjunction between : covered) {
      earlier.apply(between).forEach(inner -> inner.inputs().forEach(under::add));
    }
    return new Origin(filter, List.copyOf(made), List.copyOf(under), wider);
  }
}
