package io.canopy.routing;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import io.canopy.filter.Notification;
import io.canopy.routing.bus.LocalBus;
import io.canopy.routing.thin.Specification;
import io.canopy.routing.thin.ThinningGroup;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** When thinned handlers are called, and on which thread. The timeout only ends a deadlock. */
@Timeout(value = 60, unit = SECONDS)
class ThinnedHandlersTest {
  record Reading(int source, int level) {}

  record Page(int level, List<String> lines) {}

  private static final Specification EVERY_CHANGE = Specification.dc1("level", 1, 0);

  private final List<Integer> levels = new CopyOnWriteArrayList<>();
  private final CountDownLatch entered = new CountDownLatch(1);
  private final CountDownLatch released = new CountDownLatch(1);

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void busesWhoseHandlersRaiseOnEachOtherDoNotDeadlock(int count) throws Exception {
    List<EventBus> ring = Stream.generate(() -> inBatchesOf(1)).limit(count).toList();
    CountDownLatch allInHandlers = new CountDownLatch(count);
    List<List<Integer>> got = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      EventBus next = ring.get((i + 1) % count);
      List<Integer> own = new CopyOnWriteArrayList<>();
      got.add(own);
      thin(
          ring.get(i),
          reading -> {
            own.add(reading.level());
            if (reading.level() == 0) {
              allInHandlers.countDown();
              Uninterruptibles.awaitUninterruptibly(allInHandlers);
              raise(next, 1, 2, 3);
            }
          });
    }

    finish(ring.stream().map(bus -> new Worker(() -> raise(bus, 0))).toList());

    assertThat(got).containsOnly(List.of(0, 1, 2, 3));
  }

  @Test
  void handlersAreCalledOneAtATimeInEachRaisersOrder() throws Exception {
    EventBus bus = inBatchesOf(7);
    List<List<Integer>> got = Stream.<List<Integer>>generate(ArrayList::new).limit(4).toList();
    AtomicInteger running = new AtomicInteger();
    AtomicInteger mostRunning = new AtomicInteger();
    bus.subscribe(
        Reading.class,
        EVERY_CHANGE.by("source"),
        reading -> {
          mostRunning.accumulateAndGet(running.incrementAndGet(), Math::max);
          got.get(reading.source()).add(reading.level());
          running.decrementAndGet();
        });
    List<Integer> all = IntStream.range(0, 2000).boxed().toList();

    finish(
        IntStream.range(0, got.size())
            .mapToObj(i -> new Worker(() -> all.forEach(n -> bus.raise(new Reading(i, n)))))
            .toList());
    bus.flush();

    assertThat(got).containsOnly(all);
    assertThat(mostRunning).hasValue(1);
  }

  @Test
  void aBusyHandlerHoldsUpNeitherSubscribingNorARaiseThatEndsNoBatch() throws Exception {
    EventBus bus = inBatchesOf(2);
    Worker busy = keepBusy(bus, 0, 1);

    finish(List.of(new Worker(() -> raise(bus, 2))));
    thin(bus, reading -> {}).unsubscribe();
    assertThat(levels).isEmpty();

    released.countDown();
    finish(List.of(busy));
    bus.flush();
    assertThat(levels).containsExactly(0, 1, 2);
  }

  @Test
  void aHandlerThatFeedsABusyBusWaitsAndThenDeliversItsOwnBatch() throws Exception {
    EventBus slow = inBatchesOf(1);
    EventBus feeding = inBatchesOf(1);
    List<Thread> callers = new CopyOnWriteArrayList<>();
    thin(slow, reading -> callers.add(Thread.currentThread()));
    thin(feeding, slow::raise);
    Worker busy = keepBusy(slow, 0);

    Worker feeder = new Worker(() -> raise(feeding, 1));
    assertThat(feeder.waits()).isTrue();
    released.countDown();
    finish(List.of(busy, feeder));

    assertThat(callers).containsExactly(busy.thread, feeder.thread);
  }

  @Test
  void closingWaitsForABatchThatAnotherThreadIsDelivering() throws Exception {
    EventBus bus = inBatchesOf(2);
    Worker busy = keepBusy(bus, 0, 1);

    Worker closer = new Worker(bus::close);
    assertThat(closer.waits()).isTrue();
    released.countDown();
    finish(List.of(busy, closer));

    assertThat(levels).containsExactly(0, 1);
  }

  @Test
  void aBatchOfRecordsEndsOnceItHoldsAMebibyte() {
    EventBus bus = inBatchesOf(100);
    bus.subscribe(Page.class, EVERY_CHANGE, page -> levels.add(page.level()));

    for (int level = 0; level < 5; level++) {
      bus.raise(new Page(level, List.of("x".repeat(200_000), "y".repeat(200_000))));
    }

    assertThat(levels).containsExactly(0, 1, 2);
  }

  @Test
  void aBatchOfNotificationsEndsOnceItHoldsAMebibyte() {
    EventBus bus = inBatchesOf(100);
    List<Object> got = new ArrayList<>();
    bus.subscribe("page", EVERY_CHANGE, page -> got.addAll(page.values("level")));
    List<?> lines = List.of("x".repeat(200_000), Map.of("text", "y".repeat(200_000)));

    for (int level = 0; level < 5; level++) {
      bus.raise("page", Notification.of(Map.of("level", level, "lines", lines)));
    }

    assertThat(got).containsExactly(0L, 1L, 2L);
  }

  private static EventBus inBatchesOf(int events) {
    return LocalBus.builder().thinning(ThinningGroup.builder().batch(events)).build();
  }

  private static EventBus.Subscription thin(EventBus bus, Consumer<Reading> handler) {
    return bus.subscribe(Reading.class, EVERY_CHANGE, handler);
  }

  private static void raise(EventBus bus, int... levels) {
    IntStream.of(levels).forEach(level -> bus.raise(new Reading(0, level)));
  }

  /** Returns a thread that has raised a batch, and stays in its handler until it is released. */
  private Worker keepBusy(EventBus bus, int... batch) throws InterruptedException {
    thin(
        bus,
        reading -> {
          entered.countDown();
          Uninterruptibles.awaitUninterruptibly(released);
          levels.add(reading.level());
        });
    Worker busy = new Worker(() -> raise(bus, batch));
    entered.await();
    return busy;
  }

  private static void finish(List<Worker> workers) throws Exception {
    for (Worker worker : workers) {
      worker.task.get();
    }
  }

  private static final class Worker {
    final FutureTask<Boolean> task;
    final Thread thread;

    Worker(Runnable work) {
      task = new FutureTask<>(work, true);
      thread = new Thread(task);
      thread.setDaemon(true);
      thread.start();
    }

    /** Returns true once the thread waits, or false once it has finished. */
    boolean waits() throws InterruptedException {
      while (!task.isDone() && thread.getState() != Thread.State.WAITING) {
        Thread.sleep(1);
      }
      return !task.isDone();
    }
  }
}
