package io.canopy.broker.route;

import io.canopy.broker.stomp.Names;
import io.canopy.routing.Changes;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One destination that something wants. One thread changes it, and any may read. */
final class Topic implements Wishes.Asking {
  final String destination;
  volatile Wishes wishes;

  /** Null until a subscription has a specification. */
  volatile @Nullable Applications thinned;

  /** How many filters and applications use it. At 0 it is dropped. */
  int uses;

  /** Is greater than another topic's if this one gained a filter or an application later. */
  long lastGain;

  Topic(String destination, Wishes wishes) {
    this.destination = destination;
    this.wishes = wishes;
  }

  @Override
  public void ask(Neighbour neighbour, Changes changes) {
    if (!changes.isEmpty()) {
      neighbour.ask(destination, changes);
    }
  }

  /** Returns the applications by their numbers. */
  Map<Long, Application> applications() {
    Applications present = thinned;
    return present == null ? Map.of() : present.byNumber();
  }

  /** Tells whether it is one of the router's own, which neighbours know nothing of. */
  boolean isLocal() {
    return isLocal(destination);
  }

  static boolean isLocal(String destination) {
    return destination.startsWith(Names.OWN_TOPIC);
  }
}
