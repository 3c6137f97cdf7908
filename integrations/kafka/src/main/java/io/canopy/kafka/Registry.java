package io.canopy.kafka;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import io.canopy.kafka.Packet.Confirmation;
import io.canopy.kafka.Packet.Copy;
import io.canopy.kafka.Packet.Deed;
import io.canopy.kafka.Packet.Request;
import io.canopy.kafka.Packet.Verdict;
import io.canopy.kafka.Registration.Underway;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.common.metrics.Sensor;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;

/**
 * Knows where each subscription is, gives the shards their orders, and writes the receipts.
 *
 * <p>A name has one {@link Move} under way at a time. Of the requests that come meanwhile only the
 * last good one is carried out, and all are answered in their order once it has been.
 */
final class Registry extends ContextualProcessor<byte[], byte[], byte[], byte[]> {
  static final String NAMES = "canopy-names";

  /** For names with a move under way: the requests that wait, and the events that were relayed. */
  static final String BACKLOG = "canopy-backlog";

  private static final byte WAITING = 'w';
  private static final byte RELAYED = 'r';

  @SuppressWarnings("NullAway.Init") // Streams calls init first.
  private KeyValueStore<Bytes, byte[]> names;

  @SuppressWarnings("NullAway.Init")
  private KeyValueStore<Bytes, byte[]> backlog;

  private final Map<String, Sensor> counts = new HashMap<>();

  @Override
  public void init(ProcessorContext<byte[], byte[]> context) {
    super.init(context);
    names = context.getStateStore(NAMES);
    backlog = context.getStateStore(BACKLOG);
    Stream.concat(Stream.of("matches"), Stream.of(Verdict.values()).map(Verdict::word))
        .forEach(name -> counts.put(name, RoutingCount.of(context, name)));
    if (!StreamsConfig.EXACTLY_ONCE_V2.equals(
        context.appConfigs().get(StreamsConfig.PROCESSING_GUARANTEE_CONFIG))) {
      repeatOrdersOnce();
    }
  }

  /** Without transactions, a crash may have kept the note of an order and lost the order. */
  private void repeatOrdersOnce() {
    List<Bytes> due = new ArrayList<>();
    try (KeyValueIterator<Bytes, byte[]> all = names.all()) {
      Streams.stream(all)
          .filter(each -> Registration.decode(each.value).underway() != null)
          .forEach(each -> due.add(each.key));
    }
    if (!due.isEmpty()) {
      context()
          .schedule(
              Duration.ofMillis(100),
              PunctuationType.WALL_CLOCK_TIME,
              now -> {
                due.forEach(name -> order(name, Registration.decode(names.get(name))));
                due.clear();
              });
    }
  }

  @Override
  public void process(Record<byte[], byte[]> record) {
    Bytes name = Bytes.wrap(record.key());
    Packet packet = Packet.decode(record.value());
    if (packet instanceof Copy match) {
      byte[] event =
          ByteBuffer.allocate(12).putInt(match.partition()).putLong(match.offset()).array();
      if (backlog.putIfAbsent(key(name, RELAYED, event), new byte[0]) == null) {
        Outlet.RELAYED_MATCHES.send(
            context(), name.get(), match.body(), record.timestamp(), record.headers());
        count("matches");
      }
      return;
    }
    Registration known = Registration.decode(names.get(name));
    Underway change = known.underway();
    if (packet instanceof Request request) {
      if (change == null) {
        proceed(name, known, request, offset(), 0);
      } else {
        backlog.put(key(name, WAITING, Longs.toByteArray(offset())), record.value());
      }
    } else if (packet instanceof Confirmation done
        && change != null
        && done.serial() == change.serial()) {
      Underway rest = change.without(done.shard());
      if (rest.awaited().isEmpty()) {
        proceed(name, known, change.request(), change.turn(), change.step() + 1);
      } else {
        names.put(name, known.with(rest).encode());
      }
    }
  }

  /** Orders a step of a request or, if it has no more, answers it and takes up the next. */
  private void proceed(Bytes name, Registration known, Request request, long turn, int step) {
    Move move = new Move(known.shards(), known.slot(), request);
    if (step < move.deeds().size()) {
      Registration ordered =
          known.with(
              new Underway(request, turn, step, offset(), move.shardsFor(move.deeds().get(step))));
      names.put(name, ordered.encode());
      order(name, ordered);
      return;
    }
    if (move.changesShards()) {
      entries(name, RELAYED).forEach(each -> backlog.delete(each.key));
    }
    Registration settled = new Registration(move.to(), move.nextSlot(), null);
    KeyValue<Bytes, byte[]> next = answer(name, request, turn);
    if (next == null) {
      names.put(name, settled.encode());
    } else {
      backlog.delete(next.key);
      proceed(name, settled, requestOf(next), turnOf(next), 0);
    }
  }

  private void order(Bytes name, Registration known) {
    Underway change = known.underway();
    if (change != null) {
      Move move = new Move(known.shards(), known.slot(), change.request());
      Deed deed = move.deeds().get(change.step());
      byte[] order = move.order(name, change.serial(), deed).encode();
      change
          .awaited()
          .forEach(shard -> Outlet.ORDERS.send(context(), Ints.toByteArray(shard), order));
    }
  }

  /**
   * Answers a request and those that it overtook. Returns the waiting one to go on with, if any.
   */
  private @Nullable KeyValue<Bytes, byte[]> answer(Bytes name, Request request, long turn) {
    KeyValue<Bytes, byte[]> next = null;
    boolean nextIsGood = false;
    for (KeyValue<Bytes, byte[]> waiting : entries(name, WAITING)) {
      Request other = requestOf(waiting);
      if (turnOf(waiting) < turn) {
        writeReceipt(name, other);
        backlog.delete(waiting.key);
      } else if (other.verdict() != Verdict.REFUSED || !nextIsGood) {
        next = waiting;
        nextIsGood = other.verdict() != Verdict.REFUSED;
      }
    }
    writeReceipt(name, request);
    return next;
  }

  private void writeReceipt(Bytes name, Request request) {
    Outlet.RECEIPTS.send(context(), name.get(), request.receipt());
    count(request.verdict().word());
  }

  private void count(String name) {
    requireNonNull(counts.get(name)).record();
  }

  private long offset() {
    return context().recordMetadata().orElseThrow().offset();
  }

  private List<KeyValue<Bytes, byte[]>> entries(Bytes name, byte kind) {
    try (KeyValueIterator<Bytes, byte[]> found =
        backlog.prefixScan(key(name, kind, new byte[0]).get(), new ByteArraySerializer())) {
      return Lists.newArrayList(found);
    }
  }

  private static Bytes key(Bytes name, byte kind, byte[] rest) {
    int length = name.get().length;
    return Bytes.wrap(
        ByteBuffer.allocate(3 + length + rest.length)
            .putShort((short) length)
            .put(name.get())
            .put(kind)
            .put(rest)
            .array());
  }

  private static Request requestOf(KeyValue<Bytes, byte[]> waiting) {
    return (Request) Packet.decode(waiting.value);
  }

  private static long turnOf(KeyValue<Bytes, byte[]> waiting) {
    byte[] key = waiting.key.get();
    return ByteBuffer.wrap(key).getLong(key.length - Long.BYTES);
  }
}
