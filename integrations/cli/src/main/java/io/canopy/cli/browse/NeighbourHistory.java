package io.canopy.cli.browse;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;

import com.fasterxml.jackson.annotation.JsonFormat;
import io.canopy.cli.browse.Differences.Difference;
import io.canopy.cli.browse.Timeline.Change;
import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.routing.Batch;
import io.canopy.routing.Merger;
import io.canopy.routing.Merging;
import io.canopy.routing.RoutingNode;
import io.canopy.routing.RoutingTable;
import io.canopy.routing.Structure;
import io.canopy.routing.Update;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Records what one neighbour is told in every step, and what it then holds. */
final class NeighbourHistory {
  /** A step's outcome. The counts are of all that the neighbour holds. */
  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  record Frame(
      Difference<Row> rows,
      int held,
      int mergers,
      long imperfect,
      Listing<Integer> added,
      Listing<Integer> removed,
      Difference<CoverHistory.Cover> covers) {}

  /** A filter that the neighbour holds, and its number as a merger if it is one. */
  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  record Row(int filter, @Nullable Integer merger) {}

  /** A neighbour, with a frame for each step. */
  record Neighbour(String name, List<Frame> frames) {}

  private final NamedInterface neighbour;
  private final Catalogue catalogue;
  private final Detail detail;
  private final Differences<Row> differences = new Differences<>();
  private final CoverHistory covers;
  private final List<Frame> frames = new ArrayList<>();

  private NeighbourHistory(NamedInterface neighbour, Catalogue catalogue, Detail detail) {
    this.neighbour = neighbour;
    this.catalogue = catalogue;
    this.detail = detail;
    this.covers = new CoverHistory(catalogue);
  }

  /** Takes a merging table through the steps, each as one batch. */
  static List<Neighbour> record(
      Timeline timeline,
      Merging merging,
      Catalogue catalogue,
      Detail detail,
      IntConsumer progress) {
    RoutingTable<NamedInterface> table = timeline.table(Structure.FOREST, merging);
    List<NeighbourHistory> histories =
        timeline.neighbours().stream()
            .map(neighbour -> new NeighbourHistory(neighbour, catalogue, detail))
            .toList();
    for (int step = 0; step < timeline.stops().size(); step++) {
      Batch<NamedInterface> batch = table.batch();
      for (Change change : timeline.changes(step)) {
        if (change.adds()) {
          batch.subscribe(change.subscription().from(), change.subscription().filter());
        } else {
          batch.unsubscribe(change.subscription().from(), change.subscription().filter());
        }
      }
      Update<NamedInterface> update = batch.commit();
      List<RoutingNode<NamedInterface>> traced = detail.whole() ? table.nodes() : List.of();
      histories.forEach(history -> history.note(table, update, traced));
      progress.accept(timeline.length(step));
    }
    return histories.stream()
        .map(history -> new Neighbour(detail.cut(history.neighbour.name()), history.frames))
        .toList();
  }

  private void note(
      RoutingTable<NamedInterface> table,
      Update<NamedInterface> update,
      List<RoutingNode<NamedInterface>> traced) {
    Stream<Conjunction> owed =
        traced.stream()
            .filter(node -> node.subscribers().stream().anyMatch(each -> !each.equals(neighbour)))
            .map(RoutingNode::filter);
    Set<Filter> held = table.forwarded(neighbour);
    List<Merger> mergers = table.mergers(neighbour);
    frames.add(
        new Frame(
            differences.next(rows(held, mergers)),
            held.size(),
            mergers.size(),
            mergers.stream().filter(merger -> !merger.perfect()).count(),
            Listing.of(update.added(neighbour), detail.listed(), catalogue::numberOf),
            Listing.of(update.removed(neighbour), detail.listed(), catalogue::numberOf),
            detail.whole()
                ? covers.next(owed, held, mergers)
                : new Difference<>(List.of(), List.of())));
  }

  /** Where not all fit, takes the largest mergers, and the filters that the page has anyway. */
  private Map<Integer, Row> rows(Set<Filter> held, List<Merger> mergers) {
    Set<Filter> unmerged = new LinkedHashSet<>(held);
    mergers.forEach(merger -> unmerged.remove(merger.filter()));
    int most = detail.whole() ? held.size() : detail.held();
    Map<Integer, Row> rows = new LinkedHashMap<>();
    mergers.stream()
        .sorted(comparingInt(merger -> -merger.components().size() - merger.covered().size()))
        .limit(most - Math.min(unmerged.size(), most / 2))
        .map(merger -> new Row(catalogue.numberOf(merger.filter()), catalogue.numberOf(merger)))
        .forEach(row -> rows.put(row.filter(), row));
    unmerged.stream()
        .sorted(comparing(filter -> !catalogue.has(filter)))
        .limit(most - rows.size())
        .map(catalogue::numberOf)
        .forEach(filter -> rows.put(filter, new Row(filter, null)));
    return rows;
  }
}
