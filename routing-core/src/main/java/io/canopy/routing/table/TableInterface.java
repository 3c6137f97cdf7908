package io.canopy.routing.table;

import com.google.common.base.Ascii;
import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.routing.merge.stage.BudgetMeter;
import io.canopy.routing.structure.Interface;
import it.unimi.dsi.fastutil.objects.ObjectOpenHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An interface of a table, under the caller's name for it, and what the table keeps of it. */
final class TableInterface<I> extends Interface {
  final I name;
  final Standing standing;

  /** Its number in the index of subscriptions. */
  final int group;

  final Holdings subscriptions;
  private @Nullable Holdings advertisements;

  /** The most that a neighbour will hold. A client has no limit. */
  final BudgetMeter budget;

  /** The subscriptions that a neighbour has been sent, and still holds. */
  final Set<Filter> forwarded;

  /** The advertisements that a neighbour has been sent, and still holds. */
  final Set<Conjunction> advertised;

  TableInterface(I name, Standing standing, BudgetMeter budget, int group) {
    super(standing != Standing.CLIENT);
    this.name = name;
    this.standing = standing;
    this.group = group;
    this.budget = budget;
    this.forwarded = isNeighbour() ? new ObjectOpenHashSet<>() : Set.of();
    this.advertised = isNeighbour() ? new ObjectOpenHashSet<>() : Set.of();
    this.subscriptions = new Holdings(!isNeighbour());
  }

  /** Returns what this interface has advertised. Most never do, so it is made on first need. */
  Holdings advertisements() {
    if (advertisements == null) {
      advertisements = new Holdings(!isNeighbour());
    }
    return advertisements;
  }

  /** Returns each advertisement as often as it counts. */
  List<Filter> repeatedAdvertisements() {
    return advertisements == null ? List.of() : advertisements.repeated();
  }

  /** Tells whether this is a client that the table has no reason to remember. */
  boolean isIdle() {
    return !isNeighbour()
        && subscriptions.isEmpty()
        && (advertisements == null || advertisements.isEmpty());
  }

  /** Returns what kind of interface this is, for a message. */
  String describe() {
    return Ascii.toLowerCase(standing.name());
  }
}
