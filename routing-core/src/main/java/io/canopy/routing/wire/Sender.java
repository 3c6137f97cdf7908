package io.canopy.routing.wire;

import io.canopy.filter.Filter;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.List;

/** The end of a link that writes messages. Nothing changes until a message is complete. */
public final class Sender {
  private static final int NOT_HELD = -1;

  private final int limit;
  private final Held subscriptions = new Held();
  private final Held advertisements = new Held();
  private Position position = Position.START;

  public Sender() {
    this(Room.LIMIT);
  }

  Sender(int limit) {
    this.limit = limit;
  }

  public byte[] next(Difference ofSubscriptions, Difference ofAdvertisements) {
    Output out = position.begin();
    FilterCounts counts = countsOf(ofSubscriptions, ofAdvertisements);
    counts.write(out);
    Room room = new Room(limit, subscriptions.bytes + advertisements.bytes);
    List<Runnable> commits =
        List.of(
            subscriptions.write(ofSubscriptions, counts.replaced() != FilterCounts.NONE, out, room),
            advertisements.write(ofAdvertisements, false, out, room));
    byte[] message = out.toByteArray();
    position = position.seal(message);
    commits.forEach(Runnable::run);
    return message;
  }

  private FilterCounts countsOf(Difference wanted, Difference offered) {
    FilterCounts counts =
        new FilterCounts(
            wanted.removed().size(),
            wanted.added().size(),
            offered.removed().size(),
            offered.added().size(),
            FilterCounts.NONE);
    int replaced =
        counts.equals(FilterCounts.replacing(FilterCounts.NONE))
            ? subscriptions.numbers.getInt(wanted.removed().iterator().next())
            : NOT_HELD;
    return replaced == NOT_HELD ? counts : FilterCounts.replacing(replaced);
  }

  public byte[] snapshot() {
    Output out = position.beginSnapshot();
    new FilterCounts(
            0, subscriptions.numbers.size(), 0, advertisements.numbers.size(), FilterCounts.NONE)
        .write(out);
    EditWriter whole = new EditWriter(Sources.NONE, out);
    for (Held held : List.of(subscriptions, advertisements)) {
      held.filters.all().forEach(filter -> whole.write(FilterWriter.spell(filter)));
    }
    byte[] message = out.toByteArray();
    Position.START.seal(message);
    return message;
  }

  public int size() {
    return subscriptions.numbers.size() + advertisements.numbers.size();
  }

  /**
   * The filters of one kind that the receiver holds. Their spellings are not kept, but made again
   * when needed.
   */
  private static final class Held {
    final Numbering<Filter> filters = new Numbering<>();
    final Object2IntMap<Filter> numbers = new Object2IntOpenHashMap<>(0);
    long bytes;

    Held() {
      numbers.defaultReturnValue(NOT_HELD);
    }

    /** Writes the filters of a difference, and returns the action that applies it to this end. */
    Runnable write(Difference difference, boolean isRemovalInCounts, Output out, Room room) {
      long growth = 0;
      IntList freed = new IntArrayList();
      List<byte[]> sources = new ArrayList<>();
      for (Filter filter : difference.removed()) {
        byte[] spelling = FilterWriter.spell(filter);
        sources.add(spelling);
        int number = numbers.getInt(filter);
        if (number == NOT_HELD) {
          room.take(spelling.length);
          new EditWriter(Sources.NONE, out).write(spelling);
        } else {
          freed.add(number);
          growth -= spelling.length;
          if (!isRemovalInCounts) {
            out.unsigned(Step.of(Step.HELD, number));
          }
        }
      }
      List<Filter> fresh = new ArrayList<>();
      EditWriter edits = new EditWriter(new Sources(sources), out);
      for (Filter filter : difference.added()) {
        int number = numbers.getInt(filter);
        if (number == NOT_HELD || difference.removed().contains(filter)) {
          byte[] spelling = FilterWriter.spell(filter);
          room.take(spelling.length);
          edits.write(spelling);
          fresh.add(filter);
          growth += spelling.length;
        } else {
          out.unsigned(Step.of(Step.HELD, number));
        }
      }
      long total = bytes + growth;
      return () -> {
        freed.forEach(number -> numbers.removeInt(filters.all().get(number)));
        filters.change(freed, fresh, numbers::put);
        bytes = total;
      };
    }
  }
}
