package io.canopy.broker.route;

import io.canopy.filter.Notification;
import io.canopy.routing.Changes;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is wanted of one destination, and what the neighbours have been asked for. One thread
 * changes it, and any may route.
 */
sealed interface Wishes permits FewWishes, TabledWishes {
  /** Where the changes for the neighbours go. */
  interface Asking {
    void ask(Neighbour neighbour, Changes changes);
  }

  /** Returns who wants an event, but for the neighbour that it came from. */
  Set<Recipient> route(Notification event, @Nullable Neighbour from);

  /** Makes a change in one step, and returns what stands for this from now on. */
  Wishes change(List<Wish> removed, List<Wish> added, Set<Neighbour> neighbours, Asking asking);

  /** Asks a neighbour that holds nothing of ours for all that is wanted. */
  Wishes connect(Neighbour neighbour, Asking asking);

  /** Takes back all that a neighbour, whose own wishes are gone, was asked for. */
  Wishes disconnect(Neighbour neighbour, Asking asking);
}
