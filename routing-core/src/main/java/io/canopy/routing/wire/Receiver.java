package io.canopy.routing.wire;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import io.canopy.filter.Filter;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.List;

/**
 * The end of a link that reads messages. Nothing changes until a whole message has been checked.
 */
public final class Receiver {
  /** What a message says. */
  public record Content(Difference subscriptions, Difference advertisements) {}

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Entry(Filter filter, byte[] spelling) {}

  private final int limit;
  private final Numbering<Entry> subscriptions = new Numbering<>();
  private final Numbering<Entry> advertisements = new Numbering<>();
  private long heldBytes;
  private Position position = Position.START;

  public Receiver() {
    this(Room.LIMIT);
  }

  Receiver(int limit) {
    this.limit = limit;
  }

  public Content next(byte[] message) {
    Input in = new Input(message, "the message");
    Position next = position.open(message, in);
    FilterCounts counts = FilterCounts.read(in);
    Room room = new Room(limit, heldBytes);
    Draft wanted = new Draft(subscriptions, in, room);
    Draft offered = new Draft(advertisements, in, room);
    Content content =
        new Content(
            wanted.read(counts.removed(), counts.added(), counts.replaced()),
            offered.read(counts.withdrawn(), counts.advertised(), FilterCounts.NONE));
    if (!in.isAtEnd()) {
      throw in.refusal("has bytes after its end");
    }
    position.verify(message, in);
    heldBytes += wanted.commit() + offered.commit();
    position = next;
    return content;
  }

  public int size() {
    return subscriptions.all().size() + advertisements.all().size();
  }

  /** What a message will do to the filters of one kind. */
  private static final class Draft {
    private final Numbering<Entry> held;
    private final Input in;
    private final Room room;
    private final IntSet named = new IntOpenHashSet();
    private final IntSet freed = new IntOpenHashSet();
    private final List<Entry> fresh = new ArrayList<>();

    Draft(Numbering<Entry> held, Input in, Room room) {
      this.held = held;
      this.in = in;
      this.room = room;
    }

    Difference read(int removals, int additions, long replaced) {
      List<Entry> removed =
          replaced == FilterCounts.NONE
              ? entries(removals, Sources.NONE, new ArrayList<>())
              : List.of(named(replaced));
      freed.addAll(named);
      Sources sources = new Sources(Lists.transform(removed, Entry::spelling));
      List<Entry> added = entries(additions, sources, fresh);
      return new Difference(filters(removed), filters(added));
    }

    /** Reads filters, and also adds to a list those that were not named by number. */
    private List<Entry> entries(int count, Sources sources, List<Entry> spelled) {
      List<Entry> entries = new ArrayList<>();
      EditReader edits = new EditReader(sources, in, room);
      while (entries.size() < count) {
        long step = in.unsigned();
        if (Step.kind(step) == Step.HELD) {
          entries.add(named(Step.argument(step)));
        } else {
          byte[] spelling = edits.read(step);
          Entry entry = new Entry(FilterReader.read(spelling), spelling);
          entries.add(entry);
          spelled.add(entry);
        }
      }
      return entries;
    }

    private Entry named(long number) {
      if (number >= held.all().size()) {
        throw in.refusal("names filter " + number + ", which is not held");
      } else if (!named.add((int) number)) {
        throw in.refusal("names filter " + number + " twice");
      }
      return held.all().get((int) number);
    }

    private static ImmutableSet<Filter> filters(List<Entry> entries) {
      return ImmutableSet.copyOf(Lists.transform(entries, Entry::filter));
    }

    /** Makes the change, and returns by how many bytes the held spellings have grown. */
    long commit() {
      long growth =
          fresh.stream().mapToLong(entry -> entry.spelling.length).sum()
              - freed.intStream().mapToLong(number -> held.all().get(number).spelling.length).sum();
      held.change(freed, fresh, (entry, number) -> {});
      return growth;
    }
  }
}
