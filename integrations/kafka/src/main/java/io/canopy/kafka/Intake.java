package io.canopy.kafka;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.Utf8;
import com.google.common.primitives.ImmutableIntArray;
import io.canopy.filter.Filter;
import io.canopy.kafka.Packet.Request;
import io.canopy.kafka.Packet.Verdict;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;

/** Judges each record of the subscribers, and works out its shards. */
final class Intake extends ContextualProcessor<byte[], byte[], byte[], byte[]> {
  static final int LONGEST_NAME = 1024;

  private static final int LONGEST_REASON = 500;

  private final ShardLayout layout;
  private final int mostBytes;

  Intake(ShardLayout layout, int mostBytes) {
    this.layout = layout;
    this.mostBytes = mostBytes;
  }

  @Override
  public void process(Record<byte[], byte[]> record) {
    byte[] key = record.key() == null ? new byte[0] : record.key();
    // A name that is cut stays too long, so its receipt is under no name that is in use.
    byte[] name = Arrays.copyOf(key, Math.min(key.length, LONGEST_NAME + 1));
    Request request;
    try {
      request = judge(name, record);
    } catch (IllegalArgumentException mistake) {
      request = request(Verdict.REFUSED, firstLine(mistake), PlacedFilter.NONE);
    }
    Outlet.REQUESTS.send(context(), name, request.encode());
  }

  private Request judge(byte[] name, Record<byte[], byte[]> record) {
    checkArgument(name.length > 0, "the record has no key, which is the subscription's name");
    checkArgument(
        name.length <= LONGEST_NAME, "the name is longer than the limit of %s bytes", LONGEST_NAME);
    byte[] value = record.value();
    if (value == null) {
      return request(Verdict.CANCELLED, "", PlacedFilter.NONE);
    }
    checkArgument(
        value.length <= mostBytes, "the selector is longer than the limit of %s bytes", mostBytes);
    checkArgument(Utf8.isWellFormed(value), "the selector is not UTF-8");
    String text = new String(value, UTF_8);
    Header header = record.headers().lastHeader("selector-dialect");
    String dialect =
        header == null || header.value() == null
            ? "selector"
            : new String(header.value(), UTF_8).strip();
    List<String> warnings = new ArrayList<>();
    Filter filter = PlacedFilter.parse(dialect, text, doubt -> warnings.add(doubt.toString()));
    ImmutableIntArray shards = layout.shardsOf(Bytes.wrap(name), filter);
    if (shards.isEmpty()) {
      warnings.add("no event can match it");
    }
    return request(
        Verdict.IN_FORCE, String.join("; ", warnings), new PlacedFilter(shards, dialect, text));
  }

  private Request request(Verdict verdict, String reason, PlacedFilter filter) {
    RecordMetadata place = context().recordMetadata().orElseThrow();
    return new Request(
        verdict,
        Ascii.truncate(reason, LONGEST_REASON, "..."),
        place.partition(),
        place.offset(),
        filter);
  }

  /** Leaves out the excerpt of a message, which makes sense only on a terminal. */
  static String firstLine(RuntimeException mistake) {
    String message = Objects.toString(mistake.getMessage(), mistake.toString());
    return Ascii.truncate(message.lines().findFirst().orElse(""), LONGEST_REASON, "...");
  }
}
