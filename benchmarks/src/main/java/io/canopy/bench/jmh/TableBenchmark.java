package io.canopy.bench.jmh;

import io.canopy.filter.Notification;
import io.canopy.routing.Merging;
import io.canopy.routing.RoutingTable;
import io.canopy.routing.Structure;
import java.util.List;
import java.util.Set;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/**
 * Changes and routes in a {@link RoutingTable} with one neighbour, and a client for each filter.
 */
public class TableBenchmark extends Changing {
  /** Not a name that a filter file can give to a filter without quoting it. */
  static final String NEIGHBOUR = "the neighbour: upstream";

  @Param public Structure structure;

  /** Whether the table merges perfectly. */
  @Param({"false", "true"})
  public boolean merging;

  private RoutingTable<String> table;
  private Window window;
  private List<Notification> events;

  @Setup
  public void load() {
    table =
        RoutingTable.<String>builder()
            .structure(structure)
            .merging(merging ? Merging.perfect() : Merging.none())
            .build();
    table.connect(NEIGHBOUR);
    window = new Window(workload, filters, Window.of(table));
    events = window.workload().notifications();
  }

  @Override
  Window window() {
    return window;
  }

  /** From a ready event, sent by the neighbour, to the next hops. */
  @Benchmark
  public Set<String> route(Cursor cursor) {
    return table.route(cursor.next(events), NEIGHBOUR);
  }
}
