package io.canopy.nats.node;

import java.util.Set;

/**
 * A subject that an event is sent to, and the nodes that are meant.
 *
 * @param members a live view
 */
record Destination(String subject, Set<Peer> members) {
  /** Tells whether some node that is meant may not be listening yet. */
  boolean isAwaited() {
    for (Peer member : members) {
      if (!member.isBack && !member.isGone) {
        return true;
      }
    }
    return false;
  }

  boolean isDeserted() {
    return members.stream().allMatch(member -> member.isGone);
  }
}
