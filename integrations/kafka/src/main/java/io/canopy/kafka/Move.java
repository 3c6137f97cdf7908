package io.canopy.kafka;

import com.google.common.primitives.ImmutableIntArray;
import io.canopy.kafka.Packet.Deed;
import io.canopy.kafka.Packet.Request;
import io.canopy.kafka.Packet.Verdict;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.kafka.common.utils.Bytes;

/**
 * The orders that take a subscription from where it is to what a request asks. Each is confirmed by
 * all its shards before the next is given.
 *
 * <p>Most requests need one order. A change of shards needs four, because two shards do not meet an
 * event and an order in the same sequence. The shards first <i>relay</i> the subscription's matches
 * to the registry, which drops repeats. Then the new filter is put in, the old one is dropped, and
 * the shards deliver by themselves again.
 *
 * <p>That is enough because all copies of an event are written in one transaction. If a shard has
 * read an event before an order, then its other copies are already written, ahead of the next
 * order. So an event that came too early for the new filter is in time for the old one, and an
 * event that both see is relayed by both.
 *
 * @param from the shards of the filter in force
 * @param slot the slot of that filter
 */
record Move(ImmutableIntArray from, int slot, Request request) {
  List<Deed> deeds() {
    if (request.verdict() == Verdict.REFUSED || (from.isEmpty() && to().isEmpty())) {
      return List.of();
    } else if (changesShards()) {
      return List.of(Deed.RELAY, Deed.PUT, Deed.DROP, Deed.DELIVER);
    }
    return List.of(to().isEmpty() ? Deed.DROP : Deed.PUT);
  }

  ImmutableIntArray to() {
    return request.verdict() == Verdict.REFUSED ? from : request.filter().shards();
  }

  boolean changesShards() {
    return !from.isEmpty() && !to().isEmpty() && !from.equals(to());
  }

  int nextSlot() {
    return changesShards() ? 1 - slot : slot;
  }

  ImmutableIntArray shardsFor(Deed deed) {
    return switch (deed) {
      case PUT -> to();
      case DROP -> from;
      case RELAY, DELIVER ->
          ImmutableIntArray.copyOf(IntStream.concat(from.stream(), to().stream()).distinct());
    };
  }

  Packet.Command order(Bytes name, long serial, Deed deed) {
    return deed == Deed.PUT
        ? new Packet.Command(name, serial, deed, nextSlot(), request.filter())
        : new Packet.Command(name, serial, deed, slot, PlacedFilter.NONE);
  }
}
