package io.canopy.filter.internal;

import io.canopy.filter.Conjunction;
import io.canopy.filter.Notification;
import io.canopy.filter.logic.Shortlists;

/** Tries many conjunctions on one event, and shares the work on its long lists. For one thread. */
public final class EventTrial {
  private final Notification event;
  private final Shortlists shortlists = new Shortlists();

  public EventTrial(Notification event) {
    this.event = event;
  }

  /** Answers as {@link Conjunction#matches} does. */
  public boolean meets(Conjunction conjunction) {
    return Internals.meets(conjunction, event, shortlists);
  }
}
