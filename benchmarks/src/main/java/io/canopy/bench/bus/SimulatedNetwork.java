package io.canopy.bench.bus;

import io.canopy.nats.node.BusNode;
import io.canopy.nats.node.Link;
import io.canopy.nats.node.NodeSettings;
import io.canopy.nats.node.Subjects;
import io.canopy.routing.Merging;
import io.canopy.routing.bus.dispatch.Exchange;
import io.canopy.routing.thin.stream.ThinnedStream;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;

/**
 * Runs real nodes without a server, and counts what a server would deliver. A thousand nodes that
 * each held all announcements would not fit in one heap, so deliveries can be counted and not made.
 */
final class SimulatedNetwork implements Link {
  private static final Subjects SUBJECTS = new Subjects("canopy");

  private final List<BusNode> nodes = new ArrayList<>();
  private final Map<String, BusNode> byInbox = new HashMap<>();
  private final Queue<Runnable> underway = new ArrayDeque<>();
  private boolean delivers;
  private long messages;
  private long bytes;

  /** What the server passes to nodes. */
  record Traffic(long messages, long bytes) {}

  /** Adds a node, which joins. */
  BusNode add() {
    NodeSettings settings =
        new NodeSettings(
            SUBJECTS,
            false,
            Merging.perfect(),
            Duration.ofSeconds(1),
            Exchange::log,
            ThinnedStream.usualBatches());
    BusNode node = new BusNode(nodes.size(), settings, this);
    nodes.add(node);
    node.join();
    return node;
  }

  /** Returns the traffic of an action whose messages reach nobody. */
  Traffic count(Runnable action) {
    messages = 0;
    bytes = 0;
    action.run();
    while (!underway.isEmpty()) {
      underway.remove().run();
    }
    return new Traffic(messages, bytes);
  }

  /** Returns the traffic of an action, and of all the answers to it. */
  Traffic deliver(Runnable action) {
    delivers = true;
    Traffic traffic = count(action);
    delivers = false;
    return traffic;
  }

  @Override
  public boolean publish(String subject, byte[] payload) {
    BusNode addressee = byInbox.get(subject.substring(0, subject.lastIndexOf('.') + 1) + ">");
    List<BusNode> receivers = addressee == null ? nodes : List.of(addressee);
    messages += receivers.size();
    bytes += (long) receivers.size() * payload.length;
    if (delivers) {
      underway.add(() -> receivers.forEach(node -> node.receive(payload, null)));
    }
    return true;
  }

  /** Only a joining node starts to listen, as all use unicast. */
  @Override
  public void listen(String subject) {
    if (!subject.equals(SUBJECTS.everyone())) {
      byInbox.put(subject, nodes.get(nodes.size() - 1));
    }
  }

  @Override
  public void ignore(String subject) {
    byInbox.remove(subject);
  }

  @Override
  public boolean isConnected() {
    return true;
  }

  @Override
  public int maxPayload() {
    return 1 << 20;
  }

  @Override
  public void schedule(Runnable task, Duration delay) {
    underway.add(task);
  }
}
