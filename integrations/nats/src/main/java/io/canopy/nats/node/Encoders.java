package io.canopy.nats.node;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import io.canopy.filter.Filter;
import io.canopy.nats.wire.Interest;
import io.canopy.nats.wire.Interest.Matching;
import io.canopy.nats.wire.Message;
import io.canopy.routing.Changes;
import io.canopy.routing.ChangesDecoder;
import io.canopy.routing.ChangesEncoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Writes a node's announcements, with an encoder for each type. Used under the node's lock.
 *
 * <p>Every raiser's {@link Decoders} follow the same versions by the same rules: a type's encoder
 * and decoders are dropped when they hold nothing, or when a change of that type's filters goes as
 * text. The next encoder starts empty, so to remove an older filter it sends that filter in full.
 * So a node can go from one form to the other at any change, and nobody need be sent the whole.
 */
final class Encoders {
  private final boolean multicast;
  private final Map<String, ChangesEncoder> byType = new HashMap<>();

  Encoders(boolean multicast) {
    this.multicast = multicast;
  }

  List<Interest> interests(String type, Set<Filter> filters) {
    return filters.stream()
        .<Interest>map(filter -> new Matching(type, filter, groupOf(filter)))
        .toList();
  }

  private long groupOf(Filter filter) {
    return multicast ? Subjects.groupOf(filter) : Matching.UNICAST;
  }

  /** Returns a change of a type's filters, encoded if all can read that. */
  Message write(String type, Message.Change change, boolean allReadEncoded) {
    if (!allReadEncoded) {
      byType.remove(type);
      return change;
    }
    ChangesEncoder encoder = byType.computeIfAbsent(type, unused -> new ChangesEncoder());
    byte[] bytes = encoder.encode(Changes.of(filters(change.added()), filters(change.removed())));
    if (encoder.size() == 0) {
      byType.remove(type);
    }
    return encoded(type, bytes, Iterables.concat(change.added(), change.removed()));
  }

  /** Returns all that is announced, in a form that lets a raiser read the changes that follow. */
  Message.Whole whole(Set<Interest> announced, boolean readsEncoded) {
    if (!readsEncoded) {
      return new Message.Whole(List.of(), announced);
    }
    List<Message.Encoded> snapshots = new ArrayList<>();
    Set<Interest> rest = new LinkedHashSet<>(announced);
    byType.forEach(
        (type, encoder) -> {
          byte[] snapshot = encoder.snapshot();
          List<Interest> held = interests(type, new ChangesDecoder().decode(snapshot).added());
          held.forEach(rest::remove);
          snapshots.add(encoded(type, snapshot, held));
        });
    return new Message.Whole(snapshots, rest);
  }

  /** A group is a hash of a filter's text, which a raiser of another release could not work out. */
  private Message.Encoded encoded(String type, byte[] bytes, Iterable<Interest> interests) {
    List<Long> groups = multicast ? matching(interests).map(Matching::group).toList() : List.of();
    return new Message.Encoded(type, bytes, groups);
  }

  private static List<Filter> filters(Iterable<Interest> interests) {
    return matching(interests).map(Matching::filter).toList();
  }

  private static Stream<Matching> matching(Iterable<Interest> interests) {
    return Streams.stream(interests).map(Matching.class::cast);
  }
}
