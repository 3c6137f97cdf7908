package io.canopy.nats.node;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Iterables;
import io.canopy.filter.Filter;
import io.canopy.nats.wire.Interest;
import io.canopy.nats.wire.Interest.Matching;
import io.canopy.nats.wire.Message;
import io.canopy.routing.Changes;
import io.canopy.routing.ChangesDecoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads the announcements of another node's {@link Encoders}, in the order of their versions. What
 * cannot be read throws {@link IllegalArgumentException}, and the node must then be asked for all
 * its interests.
 */
final class Decoders {
  private final Map<String, ChangesDecoder> byType = new HashMap<>();

  /** Takes note of a change that came as text. */
  Message.Change read(Message.Change change) {
    for (Interest interest : Iterables.concat(change.added(), change.removed())) {
      if (interest instanceof Matching) {
        byType.remove(interest.type());
      }
    }
    return change;
  }

  Message.Change read(Message.Encoded encoded) {
    String type = encoded.type();
    ChangesDecoder decoder = byType.containsKey(type) ? byType.get(type) : new ChangesDecoder();
    Changes changes = decoder.decode(encoded.changes());
    byType.compute(type, (unused, old) -> decoder.size() == 0 ? null : decoder);
    List<Long> groups = encoded.groups();
    checkArgument(
        groups.isEmpty() || groups.size() == changes.added().size() + changes.removed().size(),
        "it has not one group for each filter");
    List<Interest> all = new ArrayList<>();
    for (Filter filter : Iterables.concat(changes.added(), changes.removed())) {
      long group = groups.isEmpty() ? Matching.UNICAST : groups.get(all.size());
      // A filter may come in one form and go in the other, so it is held as its text would parse.
      all.add(new Matching(type, Filter.anyOf(List.of(filter)), group));
    }
    int added = changes.added().size();
    return new Message.Change(all.subList(0, added), all.subList(added, all.size()));
  }

  /** Returns all the node's interests. For decoders that have read nothing yet. */
  List<Interest> read(Message.Whole whole) {
    List<Interest> interests = new ArrayList<>(whole.interests());
    whole.snapshots().forEach(snapshot -> interests.addAll(read(snapshot).added()));
    return interests;
  }
}
