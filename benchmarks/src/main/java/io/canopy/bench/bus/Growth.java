package io.canopy.bench.bus;

import io.canopy.bench.bus.SimulatedNetwork.Traffic;
import io.canopy.bench.report.Figure;
import io.canopy.bench.report.Report;
import io.canopy.bench.workload.Subscription;
import io.canopy.bench.workload.Workloads;
import io.canopy.filter.Filter;
import io.canopy.nats.node.BusNode;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** How announcements, heartbeats and a raiser's heap grow with the number of nodes. */
public final class Growth {
  private static final String WORKLOAD = "alerts";
  private static final int SUBSCRIPTIONS_EACH = 100;

  /**
   * The costs of a bus of some size.
   *
   * @param subscribing of all nodes' subscriptions, made one by one with all nodes present
   * @param heartbeat of one heartbeat from each node
   * @param joining of one further node's learning all that stands
   * @param filters how many that node then holds
   * @param heap in how many bytes
   */
  record Costs(Traffic subscribing, Traffic heartbeat, Traffic joining, int filters, long heap) {}

  private Growth() {}

  /** Simulates buses of a hundredth, a tenth and all of some nodes. */
  public static void run(int mostNodes, Report report, Consumer<String> progress) {
    Figure figure = report.figure("bus-growth", "Growth of a simulated bus", "nodes", "bytes");
    for (int nodes : List.of(mostNodes / 100, mostNodes / 10, mostNodes)) {
      String trial = "a bus of " + nodes + " nodes";
      progress.accept(trial);
      Costs costs = simulate(nodes, SUBSCRIPTIONS_EACH);
      keep(report, trial, "all subscribing", costs.subscribing);
      keep(report, trial, "one heartbeat of all", costs.heartbeat);
      keep(report, trial, "one joining", costs.joining);
      report.measurement(trial, "held by a raiser", costs.filters, "filters");
      report.measurement(trial, "held by a raiser", (double) costs.heap, "B");
      figure.add("all subscribing", nodes, (double) costs.subscribing.bytes());
      figure.add("one heartbeat of all", nodes, (double) costs.heartbeat.bytes());
      figure.add("one joining", nodes, (double) costs.joining.bytes());
      figure.add("a raiser's heap", nodes, (double) Math.max(1, costs.heap));
    }
  }

  private static void keep(Report report, String trial, String what, Traffic traffic) {
    report.measurement(trial, what, (double) traffic.messages(), "messages");
    report.measurement(trial, what, (double) traffic.bytes(), "B");
  }

  static Costs simulate(int size, int subscriptionsEach) {
    SimulatedNetwork network = new SimulatedNetwork();
    List<BusNode> nodes = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      nodes.add(network.add());
    }
    Traffic subscribing = network.count(() -> subscribe(nodes, subscriptionsEach));
    Traffic heartbeat = network.count(() -> nodes.forEach(BusNode::tick));

    long before = liveHeap();
    Traffic joining = network.deliver(() -> nodes.add(network.add()));
    long heap = liveHeap() - before;
    return new Costs(subscribing, heartbeat, joining, nodes.get(size).filters(), heap);
  }

  private static void subscribe(List<BusNode> nodes, int each) {
    List<Subscription> all = Workloads.named(WORKLOAD, nodes.size() * each).subscriptions();
    for (int i = 0; i < all.size(); i++) {
      Filter constraint = Filter.parse(all.get(i).selector());
      nodes.get(i / each).bus().subscribe(WORKLOAD, constraint, event -> {});
    }
  }

  private static long liveHeap() {
    System.gc();
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
