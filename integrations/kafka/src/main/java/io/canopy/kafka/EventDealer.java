package io.canopy.kafka;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import com.google.common.primitives.ImmutableIntArray;
import com.google.common.primitives.Ints;
import java.util.Set;
import java.util.function.Function;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.metrics.Sensor;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Sends each event to the shards where it may match, or rejects it. */
final class EventDealer extends ContextualProcessor<byte[], byte[], byte[], byte[]> {
  /** What Kafka may add to a header for the lengths of its name and value. */
  private static final int HEADER_OVERHEAD = 10;

  private final ShardLayout layout;
  private final RecordReader reader;
  private final int mostBytes;
  private final boolean keepsRejects;
  private boolean hasRejected;

  @SuppressWarnings("NullAway.Init") // Streams calls init first.
  private Sensor events;

  @SuppressWarnings("NullAway.Init")
  private Sensor rejects;

  EventDealer(
      ShardLayout layout,
      Function<Set<String>, RecordReader> readers,
      int mostBytes,
      boolean keepsRejects) {
    this.layout = layout;
    this.reader = readers.apply(layout.keyed() == 0 ? Set.of() : Set.of(layout.attribute()));
    this.mostBytes = mostBytes;
    this.keepsRejects = keepsRejects;
  }

  @Override
  public void init(ProcessorContext<byte[], byte[]> context) {
    super.init(context);
    events = RoutingCount.of(context, "events");
    rejects = RoutingCount.of(context, "rejects");
  }

  @Override
  public void process(Record<byte[], byte[]> record) {
    events.record();
    RecordMetadata place = context().recordMetadata().orElseThrow();
    ImmutableIntArray keyed;
    try {
      checkArgument(
          size(record) <= mostBytes, "the event is larger than the limit of %s bytes", mostBytes);
      keyed = layout.keyedShardsOf(reader.read(record.value(), record.headers()));
    } catch (RetriableException passing) {
      throw passing;
    } catch (RuntimeException unreadable) {
      reject(record, place, Intake.firstLine(unreadable));
      return;
    }
    Bytes value = record.value() == null ? null : Bytes.wrap(record.value());
    byte[] copy = new Packet.Copy(place.partition(), place.offset(), keyed, value).encode();
    for (int i = 0; i < keyed.length() + layout.spread(); i++) {
      int shard = i < keyed.length() ? keyed.get(i) : layout.keyed() + i - keyed.length();
      Outlet.COPIES.send(
          context(), Ints.toByteArray(shard), copy, record.timestamp(), record.headers());
    }
  }

  private void reject(Record<byte[], byte[]> record, RecordMetadata place, String reason) {
    rejects.record();
    String source = "%s-%s@%s".formatted(place.topic(), place.partition(), place.offset());
    if (!hasRejected) {
      hasRejected = true;
      LoggerFactory.getLogger(KafkaRouting.class)
          .warn(
              "the event {} is rejected, and the next ones of its partition are only counted: {}",
              source,
              reason);
    }
    if (keepsRejects) {
      boolean fits = size(record) + length(record.key()) <= mostBytes;
      Headers headers = new RecordHeaders(fits ? record.headers().toArray() : new Header[0]);
      headers
          .add("canopy-reason", reason.getBytes(UTF_8))
          .add("canopy-source", source.getBytes(UTF_8));
      Outlet.REJECTS.send(
          context(),
          fits ? record.key() : null,
          fits ? record.value() : new byte[0],
          record.timestamp(),
          headers);
    }
  }

  private static long size(Record<byte[], byte[]> record) {
    long size = length(record.value());
    for (Header header : record.headers()) {
      size += HEADER_OVERHEAD + Utf8.encodedLength(header.key()) + length(header.value());
    }
    return size;
  }

  private static int length(byte @Nullable [] bytes) {
    return bytes == null ? 0 : bytes.length;
  }
}
