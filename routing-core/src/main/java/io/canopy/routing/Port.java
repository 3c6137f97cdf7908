package io.canopy.routing;

import com.google.common.base.Ascii;
import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.routing.merge.stage.BudgetMeter;
import io.canopy.routing.structure.Interface;
import it.unimi.dsi.fastutil.objects.ObjectOpenHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An interface of a table, under the caller's name for it, and what the table keeps of it. */
final class Port<I> extends Interface {
  final I name;

  /** Null for a local client. */
  final @Nullable Role role;

  /** Its number in the index of subscriptions. */
  final int group;

  final Holdings subscriptions;
  private @Nullable Holdings advertisements;

  /** The budget of a neighbour, and the subscriptions and advertisements that it has been sent. */
  final BudgetMeter budget;

  final Set<Filter> forwarded;
  final Set<Conjunction> advertised;

  Port(I name, @Nullable Role role, BudgetMeter budget, int group) {
    super(role != null);
    this.name = name;
    this.role = role;
    this.group = group;
    this.budget = budget;
    this.forwarded = role == null ? Set.of() : new ObjectOpenHashSet<>();
    this.advertised = role == null ? Set.of() : new ObjectOpenHashSet<>();
    this.subscriptions = new Holdings(role == null);
  }

  Holdings advertisements() {
    if (advertisements == null) {
      advertisements = new Holdings(role == null);
    }
    return advertisements;
  }

  /** Tells whether this is a client that the table has no reason to remember. */
  boolean isIdle() {
    return role == null
        && subscriptions.isEmpty()
        && (advertisements == null || advertisements.isEmpty());
  }

  /** Returns what kind of interface this is, for a message. */
  String describe() {
    return role == null ? "client" : Ascii.toLowerCase(role.name());
  }
}
