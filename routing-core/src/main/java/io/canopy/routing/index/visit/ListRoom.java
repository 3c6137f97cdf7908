package io.canopy.routing.index.visit;

import io.canopy.filter.event.Fields;
import io.canopy.filter.event.Name;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Room to read an event's lists in. The next match uses it again, unless they were long. */
final class ListRoom {
  /** A thread keeps the room that an event with so many values in its lists has taken. */
  private static final int MOST_KEPT = 256;

  private List<Several> columns = new ArrayList<>();
  private Name.Collector collector = new Name.Collector(new ArrayList<>());
  private @Nullable Name collected;
  private int columnsTaken;
  private long valuesRead;

  /** Returns the values that a name has in any flat tuple. They last until the next call. */
  List<Object> valuesOf(Name name, Fields event) {
    if (!name.equals(collected)) {
      collector.values().clear();
      name.find(event, collector);
      collected = name;
    }
    valuesRead += collector.values().size();
    return collector.values();
  }

  /** Returns an empty holder for a column's values. */
  Several take() {
    if (columnsTaken == columns.size()) {
      columns.add(new Several());
    }
    return columns.get(columnsTaken++);
  }

  /** Lets go of the event. */
  void forget() {
    if (valuesRead + columnsTaken > MOST_KEPT) {
      columns = new ArrayList<>();
      collector = new Name.Collector(new ArrayList<>());
    } else {
      for (int i = 0; i < columnsTaken; i++) {
        columns.get(i).clear();
      }
      collector.values().clear();
    }
    collected = null;
    columnsTaken = 0;
    valuesRead = 0;
  }
}
