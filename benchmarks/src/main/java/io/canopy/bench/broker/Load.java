package io.canopy.bench.broker;

import io.canopy.broker.stomp.Frame;
import io.canopy.broker.stomp.StompClient;
import io.canopy.broker.stomp.Version;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/**
 * One publisher that sends as fast as the router reads, and one thread that reads for all
 * subscribers.
 */
public final class Load implements Closeable {
  /** What has not come after so long a silence is lost. */
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private static final int BUFFER = 1 << 18;

  /** What came of publishing some events. */
  public record Round(int events, long due, long delivered, double seconds) {
    /** Returns the events a second. */
    public double rate() {
      return events / seconds;
    }
  }

  private final QuoteWorkload workload;
  private final List<byte[]> frames;
  private final List<SocketChannel> channels = new ArrayList<>();
  private final Selector readable = Selector.open();
  private final ByteBuffer buffer = ByteBuffer.allocateDirect(BUFFER);
  private final OutputStream publisher;
  private int published;

  /** Connects to a router, and returns when all subscriptions are in force. */
  public Load(BrokerContender router, int port, QuoteWorkload workload) throws IOException {
    this.workload = workload;
    this.frames = workload.quotes().stream().map(quote -> quote.encode(Version.V1_2)).toList();
    for (int i = 0; i < workload.selectors().size(); i++) {
      connect(port, router.selectorPrefix, workload.selectors().get(i))
          .configureBlocking(false)
          .register(readable, SelectionKey.OP_READ, new DeliveryCheck(workload, i));
    }
    publisher =
        new BufferedOutputStream(connect(port, "", List.of()).socket().getOutputStream(), BUFFER);
  }

  private SocketChannel connect(int port, String prefix, List<String> selectors)
      throws IOException {
    SocketChannel channel =
        SocketChannel.open(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
    channels.add(channel);
    channel.socket().setTcpNoDelay(true);
    StompClient client = new StompClient(channel.socket());
    client.logIn(StompClient.greeting(BrokerContender.HOST), PATIENCE);
    for (int i = 0; i < selectors.size(); i++) {
      client.request(
          new Frame("SUBSCRIBE")
              .with("id", channels.size() + "." + i)
              .with("destination", QuoteWorkload.TOPIC)
              .with("selector", selectors.get(i).isEmpty() ? null : prefix + selectors.get(i)));
    }
    return channel;
  }

  /** Publishes so many events, and times them until the last message has come. */
  public Round run(int events) throws IOException {
    int first = published;
    published += events;
    int[] fanOut = workload.matches().stream().mapToInt(due -> IntStream.of(due).sum()).toArray();
    long due = IntStream.range(first, published).mapToLong(n -> fanOut[n % fanOut.length]).sum();
    long start = System.nanoTime();
    CompletableFuture<Void> sent = CompletableFuture.runAsync(() -> publish(first, first + events));
    long delivered = 0;
    while (delivered < due && readable.select(PATIENCE.toMillis()) > 0) {
      for (SelectionKey key : readable.selectedKeys()) {
        int length = ((SocketChannel) key.channel()).read(buffer.clear());
        if (length < 0) {
          throw new IOException("the router closed a subscriber's connection");
        }
        delivered += ((DeliveryCheck) key.attachment()).read(buffer, length);
      }
      readable.selectedKeys().clear();
    }
    double seconds = (System.nanoTime() - start) / 1e9;
    if (delivered == due) {
      sent.join();
    }
    return new Round(events, due, delivered, seconds);
  }

  private void publish(int from, int to) {
    try {
      for (int number = from; number < to; number++) {
        byte[] frame = frames.get(number % frames.size());
        int place = frame.length - 1 - workload.bodyLength() + QuoteWorkload.NUMBER_AT;
        for (int i = QuoteWorkload.DIGITS - 1, rest = number; i >= 0; i--, rest /= 10) {
          frame[place + i] = (byte) ('0' + rest % 10);
        }
        publisher.write(frame);
      }
      publisher.flush();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  @Override
  public void close() throws IOException {
    readable.close();
    for (SocketChannel channel : channels) {
      channel.close();
    }
  }
}
