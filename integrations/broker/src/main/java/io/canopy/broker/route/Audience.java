package io.canopy.broker.route;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ListMultimap;
import io.canopy.broker.queue.SharedMessage;
import io.canopy.broker.queue.Throttle;
import java.util.List;
import java.util.Set;

/**
 * Those who get one message, each once.
 *
 * @param labels for an event that thinning picked, each recipient's applications; otherwise empty
 */
record Audience(Set<Recipient> recipients, ListMultimap<Recipient, Long> labels) {
  static final Audience NOBODY = of(Set.of());

  static Audience of(Set<Recipient> recipients) {
    return new Audience(recipients, ImmutableListMultimap.of());
  }

  static Audience pickedFor(List<Application> applications) {
    ListMultimap<Recipient, Long> labels = ArrayListMultimap.create();
    applications.forEach(application -> labels.put(application.recipient(), application.label()));
    return new Audience(labels.keySet(), labels);
  }

  boolean isEmpty() {
    return recipients.isEmpty();
  }

  /** Queues a message for each, and returns how many of them are neighbours. */
  int deliver(SharedMessage message, Throttle publisher) {
    int links = 0;
    for (Recipient recipient : recipients) {
      if (recipient instanceof Neighbour neighbour) {
        neighbour.forward(message, labels.get(neighbour), publisher);
        links++;
      } else {
        ((Recipient.Client) recipient).deliver(message, publisher);
      }
    }
    return links;
  }
}
