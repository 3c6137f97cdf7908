package io.canopy.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Ints;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.streams.processor.StateStore;
import org.apache.kafka.streams.processor.api.MockProcessorContext;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.Stores;

/**
 * The processors of a routing, joined by queues that a test steps at random. The copies of an event
 * are written one at a time, and no shard reads one until all are written, as in a transaction.
 */
final class SimulatedCluster {
  final List<Record<byte[], byte[]>> matches = new ArrayList<>();
  final List<Record<byte[], byte[]>> receipts = new ArrayList<>();

  private final Random random;
  private final Task intake;
  private final Task registry;
  private final List<Task> dealers = new ArrayList<>();
  private final List<Task> shards = new ArrayList<>();
  private final List<Task> all = new ArrayList<>();

  SimulatedCluster(ShardLayout layout, Random random) {
    this.random = random;
    Function<Set<String>, RecordReader> readers = names -> new RecordReader("events", null, names);
    intake = new Task(new Intake(layout, 1000));
    registry = new Task(new Registry(), inMemory(Registry.NAMES), inMemory(Registry.BACKLOG));
    for (int i = 0; i < 2; i++) {
      dealers.add(new Task(new EventDealer(layout, readers, 1000, false)));
    }
    for (int i = 0; i < layout.count(); i++) {
      shards.add(
          new Task(new ShardMatcher(readers), new IndexStore(), inMemory(ShardMatcher.MOVING)));
    }
  }

  private static StateStore inMemory(String name) {
    return Stores.inMemoryKeyValueStore(name).get();
  }

  void subscribe(String name, String selector) {
    intake.append(
        new Record<>(name.getBytes(UTF_8), selector == null ? null : selector.getBytes(UTF_8), 0),
        null);
  }

  void publish(String event) {
    dealers
        .get(random.nextInt(dealers.size()))
        .append(new Record<>(null, event.getBytes(UTF_8), 0), null);
  }

  /** Lets a task take one step. Returns false if none could. */
  boolean step() {
    Collections.shuffle(all, random);
    return all.stream().anyMatch(Task::step);
  }

  long backlog() {
    return registry
        .context
        .<KeyValueStore<?, ?>>getStateStore(Registry.BACKLOG)
        .approximateNumEntries();
  }

  /** A record, with the rest of its transaction that is still to be written. */
  private record Written(Record<byte[], byte[]> record, Deque<Runnable> unwritten) {}

  private final class Task {
    private final MockProcessorContext<byte[], byte[]> context = new MockProcessorContext<>();
    private final Processor<byte[], byte[], byte[], byte[]> processor;
    private final Deque<Written> input = new ArrayDeque<>();
    private final int partition = all.size();
    private Deque<Runnable> unwritten = new ArrayDeque<>();
    private long offset;

    Task(Processor<byte[], byte[], byte[], byte[]> processor, StateStore... stores) {
      this.processor = processor;
      context.setCurrentSystemTimeMs(0);
      for (StateStore store : stores) {
        store.init(context.getStateStoreContext(), store);
        context.addStateStore(store);
      }
      processor.init(context);
      all.add(this);
    }

    void append(Record<byte[], byte[]> record, Deque<Runnable> transaction) {
      input.add(new Written(record, transaction == null ? new ArrayDeque<>() : transaction));
    }

    boolean step() {
      if (!unwritten.isEmpty()) {
        // A slow writer lets orders fall between the copies of one event.
        if (random.nextInt(4) == 0) {
          unwritten.remove().run();
        }
        return true;
      } else if (input.isEmpty() || !input.peek().unwritten().isEmpty()) {
        return false;
      }
      context.setRecordMetadata("topic", partition, offset++);
      processor.process(input.remove().record());
      Deque<Runnable> transaction = new ArrayDeque<>();
      for (var sent : context.forwarded()) {
        Record<byte[], byte[]> record = new Record<>(sent.record().key(), sent.record().value(), 0);
        transaction.add(() -> write(sent.childName().orElseThrow(), record, transaction));
      }
      context.resetForwards();
      unwritten = transaction;
      return true;
    }
  }

  private void write(String node, Record<byte[], byte[]> record, Deque<Runnable> transaction) {
    switch (Stream.of(Outlet.values())
        .filter(each -> each.node.equals(node))
        .findAny()
        .orElseThrow()) {
      case REQUESTS, REPLIES -> registry.append(record, transaction);
      case COPIES, ORDERS ->
          shards.get(Ints.fromByteArray(record.key())).append(record, transaction);
      case MATCHES, RELAYED_MATCHES -> matches.add(record);
      case RECEIPTS -> receipts.add(record);
      case REJECTS -> throw new AssertionError("no event is bad");
    }
  }
}
