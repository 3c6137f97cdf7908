package io.canopy.broker.queue;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.canopy.broker.metric.Metric;
import io.canopy.broker.metric.Metrics;
import io.canopy.broker.stomp.Version;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ConnectionOutboxTest implements ConnectionOutbox.Listener, Throttle {
  private static final int SIZE = 20_000;

  private final Metrics metrics = new Metrics();
  private final QueueSpace space = new QueueSpace(SIZE, 2 * SIZE, metrics);
  private final ConnectionOutbox outbox = new ConnectionOutbox(space, this);
  private int holds;
  private boolean overflowed;

  @Override
  public void hold() {
    holds++;
  }

  @Override
  public void release() {
    holds--;
  }

  @Override
  public void filled() {}

  @Override
  public void overflowed() {
    overflowed = true;
  }

  private void offer(ConnectionOutbox to, int number) {
    to.offer(
        ("M" + number + "\n").getBytes(UTF_8),
        new SharedMessage("", Map.of(), new byte[800]),
        this);
  }

  private List<String> take() {
    Queue<byte[]> parts = new ArrayDeque<>();
    outbox.resume();
    outbox.take(parts, Version.V1_2);
    return parts.stream().map(part -> new String(part, UTF_8).strip()).collect(Collectors.toList());
  }

  @Test
  void whateverHappensFramesKeepTheirOrderAndEveryLossIsTold() {
    Random random = new Random(1);
    Queue<String> given = new ArrayDeque<>();
    long lost = 0;
    for (int step = 0; step < 20_000 || outbox.bytes() > 0; step++) {
      int choice = step < 20_000 ? random.nextInt(100) : 0;
      if (choice < 5) {
        List<String> parts = take();
        int skipped = 0;
        while (!parts.isEmpty() && !given.element().equals(parts.get(0))) {
          assertThat(given.remove()).startsWith("M");
          skipped++;
        }
        given.poll();
        lost += skipped;
        if (parts.size() > 1) {
          assertThat(parts.get(1).startsWith("canopy-dropped") ? parts.get(1) : "canopy-dropped:0")
              .isEqualTo("canopy-dropped:" + lost);
          lost = 0;
        }
      } else if (choice < 10) {
        outbox.stall(true);
        assertThat(holds).isZero();
      } else if (choice < 12 && holds == 0) {
        given.add("R" + step);
        outbox.send(("R" + step).getBytes(UTF_8), this);
      } else if (holds == 0) {
        given.add("M" + step);
        offer(outbox, step);
      }
      assertThat(outbox.bytes())
          .isEqualTo(metrics.get(Metric.QUEUED_BYTES))
          .isLessThan(SIZE + 1000);
    }
    assertThat(given).isEmpty();
    assertThat(holds).isZero();
    assertThat(metrics.get(Metric.DROPPED)).isPositive();
  }

  @Test
  void stalledQueuesLeaveAShareForOneThatIsRead() {
    List<ConnectionOutbox> stalled = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      stalled.add(new ConnectionOutbox(space, this));
      stalled.get(i).stall(true);
    }
    offer(outbox, 0);
    for (int n = 0; n < 100; n++) {
      for (ConnectionOutbox other : stalled) {
        offer(other, n);
      }
    }
    while (holds == 0) {
      offer(outbox, 0);
    }
    assertThat(outbox.bytes()).isBetween(2L * SIZE / 5, 2L * SIZE / 5 + 1000);
  }

  @Test
  void aStalledClientCannotPileUpReceipts() {
    outbox.stall(true);
    for (int i = 0; i < SIZE / 50; i++) {
      outbox.send(new byte[20], this);
    }
    assertThat(overflowed).isTrue();
    assertThat(outbox.bytes()).isZero();
  }
}
