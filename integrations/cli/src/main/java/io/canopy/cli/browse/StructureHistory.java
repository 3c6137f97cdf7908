package io.canopy.cli.browse;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.google.common.base.Stopwatch;
import io.canopy.cli.browse.Differences.Difference;
import io.canopy.cli.browse.LargestRoots.Tree;
import io.canopy.cli.browse.Timeline.Change;
import io.canopy.filter.Conjunction;
import io.canopy.routing.Merging;
import io.canopy.routing.RoutingNode;
import io.canopy.routing.RoutingTable;
import io.canopy.routing.Statistics;
import io.canopy.routing.Structure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;

/** Records the graph of a structure after every step. */
record StructureHistory(Timeline timeline, Catalogue catalogue, Detail detail) {
  /** A step's outcome. The counts are of the whole structure. */
  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  record Frame(Difference<Row> rows, int nodes, int roots) {}

  /**
   * A node.
   *
   * @param predecessors those that the frame has, which is none only for a root
   * @param successors how many it has in the whole structure
   * @param treeSize for a root, the size of its tree
   */
  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  record Row(
      int filter,
      List<Integer> predecessors,
      int successors,
      int treeSize,
      Listing<String> subscribers,
      List<Integer> forwards) {}

  /**
   * Returns a frame for each step, or none at all if the changes took too long. The plain forest is
   * never slow by its shape, and every page has it.
   */
  List<Frame> record(Structure structure, Duration patience, IntConsumer progress) {
    RoutingTable<NamedInterface> table = timeline.table(structure, Merging.none());
    Differences<Row> differences = new Differences<>();
    Stopwatch changing = Stopwatch.createUnstarted();
    List<Frame> frames = new ArrayList<>();
    for (int step = 0; step < timeline.stops().size(); step++) {
      changing.start();
      for (Change change : timeline.changes(step)) {
        if (change.adds()) {
          table.subscribe(change.subscription().from(), change.subscription().filter());
        } else {
          table.unsubscribe(change.subscription().from(), change.subscription().filter());
        }
        if (structure != Structure.FOREST && changing.elapsed().compareTo(patience) > 0) {
          return List.of();
        }
      }
      changing.stop();
      Statistics size = table.statistics();
      frames.add(new Frame(differences.next(rows(table)), size.filters(), size.roots()));
      progress.accept(timeline.length(step));
    }
    return frames;
  }

  private Map<Integer, Row> rows(RoutingTable<NamedInterface> table) {
    List<Tree> trees = LargestRoots.pick(table.nodes(), detail.nodes());
    Set<Conjunction> picked = new HashSet<>();
    trees.forEach(tree -> tree.nodes().forEach(node -> picked.add(node.filter())));
    List<NamedInterface> neighbours = timeline.neighbours();
    Map<Integer, Row> rows = new LinkedHashMap<>();
    for (Tree tree : trees) {
      for (RoutingNode<NamedInterface> node : tree.nodes()) {
        Row row =
            new Row(
                catalogue.numberOf(node.filter()),
                node.predecessors().stream()
                    .filter(picked::contains)
                    .map(catalogue::numberOf)
                    .toList(),
                node.successors().size(),
                node.isRoot() ? tree.size() : 0,
                Listing.of(node.subscribers(), detail.listed(), each -> detail.cut(each.label())),
                node.forwards().stream().map(neighbours::indexOf).toList());
        rows.put(row.filter(), row);
      }
    }
    return rows;
  }
}
