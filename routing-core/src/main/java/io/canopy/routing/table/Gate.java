package io.canopy.routing.table;

import io.canopy.filter.Conjunction;
import io.canopy.routing.index.Tree;
import io.canopy.routing.structure.Delta;
import it.unimi.dsi.fastutil.objects.ObjectOpenHashSet;
import java.util.Set;

/** Lets through to a neighbour only the subscriptions that overlap something that it advertised. */
final class Gate {
  private final Tree<Conjunction> advertised = new Tree<>();
  private final Tree<Conjunction> offered = new Tree<>();
  private final Set<Conjunction> passed = new ObjectOpenHashSet<>();

  /**
   * Takes a change of the subscriptions and of the advertisements, and returns the change of the
   * subscriptions that pass.
   */
  Delta<Conjunction> apply(Delta<Conjunction> subscriptions, Delta<Conjunction> advertisements) {
    Delta<Conjunction> through = new Delta<>();
    for (Conjunction subscription : subscriptions.removed()) {
      offered.remove(subscription, subscription, 0);
      set(subscription, false, through);
    }
    advertisements
        .added()
        .forEach(advertisement -> advertised.add(advertisement, advertisement, 0));
    advertisements
        .removed()
        .forEach(advertisement -> advertised.remove(advertisement, advertisement, 0));
    for (Conjunction advertisement : advertisements.added()) {
      offered.overlapping(advertisement).forEach(pulled -> set(pulled, true, through));
    }
    for (Conjunction advertisement : advertisements.removed()) {
      offered
          .overlapping(advertisement)
          .forEach(doubted -> set(doubted, advertised.overlapsAny(doubted), through));
    }
    for (Conjunction subscription : subscriptions.added()) {
      offered.add(subscription, subscription, 0);
      set(subscription, advertised.overlapsAny(subscription), through);
    }
    return through;
  }

  private void set(Conjunction subscription, boolean passes, Delta<Conjunction> through) {
    if (passes ? passed.add(subscription) : passed.remove(subscription)) {
      through.record(passes, subscription);
    }
  }
}
