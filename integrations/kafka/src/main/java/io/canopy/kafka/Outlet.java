package io.canopy.kafka;

import com.google.common.base.Ascii;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;

/** Where a processor sends a record. Each is the name of one of its children in the topology. */
enum Outlet {
  REQUESTS,
  COPIES,
  REJECTS,
  ORDERS,
  RECEIPTS,
  RELAYED_MATCHES,
  REPLIES,
  MATCHES;

  final String node = "canopy-" + Ascii.toLowerCase(name()).replace('_', '-');

  /** Sends a record of Canopy's own. */
  void send(ProcessorContext<byte[], byte[]> context, byte[] key, byte[] value) {
    context.forward(new Record<>(key, value, context.currentSystemTimeMs()), node);
  }

  /** Sends a record with the time and the headers of an event. */
  void send(
      ProcessorContext<byte[], byte[]> context,
      byte @Nullable [] key,
      byte @Nullable [] value,
      long time,
      Headers headers) {
    context.forward(new Record<>(key, value, time, headers), node);
  }
}
