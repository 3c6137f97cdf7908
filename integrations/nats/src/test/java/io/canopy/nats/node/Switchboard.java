package io.canopy.nats.node;

import io.canopy.routing.Merging;
import io.canopy.routing.thin.ThinningGroup;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Executor;

/** Nodes on a network that keeps each sender's order, and delays or loses as a test says. */
final class Switchboard {
  private static final int MAX_PAYLOAD = 160;

  private record Line(Port from, Port to) {}

  @SuppressWarnings("ArrayRecordComponent")
  private record Packet(String listened, byte[] payload) {}

  final List<Port> ports = new ArrayList<>();
  double loss;
  private final Random random;
  private final Map<Line, Queue<Packet>> lines = new LinkedHashMap<>();

  Switchboard(Random random) {
    this.random = random;
  }

  Port join(boolean multicast, Merging merging) {
    return join(new Port(multicast, merging));
  }

  /** Joins a node that plays one of release 1.0. It is to subscribe only once it knows another. */
  Port joinOld(boolean multicast, Merging merging) {
    Port port = new Port(multicast, merging);
    port.isOld = true;
    return join(port);
  }

  private Port join(Port port) {
    ports.add(port);
    port.node.join();
    return port;
  }

  /** Delivers the oldest message of some line, and returns whether there was one. */
  boolean step() {
    List<Line> busy = lines.keySet().stream().filter(line -> !lines.get(line).isEmpty()).toList();
    if (!busy.isEmpty()) {
      Line line = busy.get(random.nextInt(busy.size()));
      Packet packet = lines.get(line).remove();
      if (line.to.subjects.contains(packet.listened) && random.nextDouble() >= loss) {
        line.to.receive(packet.payload);
      }
    }
    return !busy.isEmpty();
  }

  void settle() {
    while (step()) {}
  }

  void heartbeats(int count) {
    for (int i = 0; i < count; i++) {
      ports.forEach(port -> port.node.tick());
      settle();
    }
  }

  final class Port implements Link {
    final BusNode node;
    final Set<String> subjects = new HashSet<>();
    boolean connected = true;
    long bytesSent;
    int unreadable;
    private boolean isOld;
    Executor handlers = Runnable::run;

    private Port(boolean multicast, Merging merging) {
      NodeSettings settings =
          new NodeSettings(
              new Subjects("test"),
              multicast,
              merging,
              Duration.ofSeconds(1),
              failure -> {},
              ThinningGroup.builder().batch(1));
      node = new BusNode(ports.size(), settings, this);
    }

    private void receive(byte[] payload) {
      if (isOld && !ReleaseOne.reads(payload)) {
        unreadable++;
      } else {
        node.receive(isOld ? ReleaseOne.withItsLease(payload) : payload, null);
      }
    }

    @Override
    public boolean publish(String subject, byte[] written) {
      if (isOld && !ReleaseOne.reads(written)) {
        throw new AssertionError("release 1.0 would not write this");
      }
      byte[] payload = isOld ? ReleaseOne.withItsLease(written) : written;
      bytesSent += payload.length;
      if (payload.length > MAX_PAYLOAD) {
        throw new AssertionError("a message of " + payload.length + " bytes");
      }
      for (Port port : ports) {
        for (String listened : port.subjects) {
          boolean matches =
              listened.endsWith(">")
                  ? subject.startsWith(listened.replace(">", ""))
                  : subject.equals(listened);
          if (matches && connected && port.connected) {
            lines
                .computeIfAbsent(new Line(this, port), unused -> new ArrayDeque<>())
                .add(new Packet(listened, payload));
          }
        }
      }
      return connected;
    }

    @Override
    public void listen(String subject) {
      subjects.add(subject);
    }

    @Override
    public void ignore(String subject) {
      subjects.remove(subject);
    }

    @Override
    public boolean isConnected() {
      return connected;
    }

    @Override
    public int maxPayload() {
      return MAX_PAYLOAD;
    }

    @Override
    public void schedule(Runnable task, Duration delay) {
      handlers.execute(task);
    }
  }
}
