package io.canopy.filter.formula;

import io.canopy.filter.event.Name;
import java.util.function.Consumer;

/** A condition that a flat tuple meets or does not. Immutable. */
public sealed interface Formula extends Comparable<Formula>
    permits Constraint, Predication, Exists, Junction {
  /** Reports each name that this reads, in the flat tuple at hand or, inside EXISTS, in another. */
  void forEachName(Consumer<Name> action);

  /** Returns the number of conditions, each interval of a set counting as one. */
  long size();

  /** The canonical order, which puts constraints first, by name. Consistent with equality. */
  @Override
  default int compareTo(Formula other) {
    if (this instanceof Constraint a && other instanceof Constraint b) {
      int order = a.name().compareTo(b.name());
      return order != 0 ? order : a.values().compareTo(b.values());
    }
    int order = rank(this) - rank(other);
    if (order != 0) {
      return order;
    } else if (this instanceof Comparison a) {
      return Comparison.ORDER.compare(a, (Comparison) other);
    } else if (this instanceof Inside a) {
      return Inside.ORDER.compare(a, (Inside) other);
    } else if (this instanceof Exists a && other instanceof Exists b) {
      order = Boolean.compare(a.negated(), b.negated());
      return order != 0 ? order : a.formula().compareTo(b.formula());
    }
    return ((Junction) this).compareParts((Junction) other);
  }

  private static int rank(Formula formula) {
    if (formula instanceof Junction junction) {
      return junction.isAll() ? 4 : 5;
    } else if (formula instanceof Predication) {
      return formula instanceof Comparison ? 1 : 2;
    }
    return formula instanceof Constraint ? 0 : 3;
  }
}
