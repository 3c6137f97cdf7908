package io.canopy.filter;

import io.canopy.filter.formula.Formula;
import io.canopy.filter.logic.NormalForm;
import java.lang.ref.WeakReference;
import java.util.List;

/**
 * A disjunction that is far larger than the formula that it was multiplied out from. It keeps that
 * formula, by which it matches and is indexed. Its conjunctions are made again whenever they are
 * needed and the garbage collector has taken them.
 */
final class Factored extends Filter {
  private final Formula written;
  private final int hash;
  private volatile WeakReference<Disjunction> multiplied;

  Factored(Formula written, Disjunction multiplied) {
    this.written = written;
    this.hash = multiplied.hashCode();
    this.multiplied = new WeakReference<>(multiplied);
  }

  private Disjunction multiplied() {
    Disjunction known = multiplied.get();
    if (known == null) {
      known = (Disjunction) ofNormal(NormalForm.of(written));
      multiplied = new WeakReference<>(known);
    }
    return known;
  }

  @Override
  Formula formula() {
    return multiplied().formula();
  }

  @Override
  int hash() {
    return hash;
  }

  @Override
  List<Conjunction> terms() {
    return NormalForm.conjunctionsOf(written).stream().map(Conjunction::new).toList();
  }

  @Override
  public List<Conjunction> conjunctions() {
    return multiplied().conjunctions();
  }

  @Override
  public boolean matches(Notification event) {
    return meets(written, event, null);
  }
}
