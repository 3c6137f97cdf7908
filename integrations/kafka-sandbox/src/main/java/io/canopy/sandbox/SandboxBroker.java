package io.canopy.sandbox;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.primitives.Ints;
import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.UncheckedExecutionException;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.IntStream;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.utils.Time;

/** A real Kafka broker in this process, on loopback. Its data is deleted when it is closed. */
public final class SandboxBroker implements AutoCloseable {
  private static final int USUAL_PORT = 9092;
  private static final List<String> TOPICS =
      List.of("subscriptions", "events", "matches", "receipts", "rejects");

  private final Path folder;
  private final KafkaRaftServer server;
  private final String address;

  /** Starts a broker. With the port 0, it takes a free one. */
  public SandboxBroker(int port) throws IOException {
    address = "127.0.0.1:" + available(port);
    folder = Files.createTempDirectory("canopy-kafka");
    Properties settings = settings("127.0.0.1:" + available(0));
    Path file = folder.resolve("server.properties");
    try (Writer out = Files.newBufferedWriter(file)) {
      settings.store(out, null);
    }
    StorageTool.execute(
        new String[] {"format", "-t", Uuid.randomUuid().toString(), "-c", file.toString()},
        new PrintStream(OutputStream.nullOutputStream()));
    server = new KafkaRaftServer(KafkaConfig.fromProps(settings), Time.SYSTEM);
    server.startup();
  }

  /** Runs a broker with the topics that the manual uses, until it is stopped. */
  public static void main(String[] arguments) {
    Integer port =
        arguments.length == 0 ? Integer.valueOf(USUAL_PORT) : Ints.tryParse(arguments[0]);
    if (port == null || arguments.length > 1) {
      System.err.println("Usage: canopy kafka-sandbox [PORT]");
      System.exit(2);
      return;
    }
    System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "error");
    try {
      SandboxBroker broker = new SandboxBroker(port);
      Runtime.getRuntime().addShutdownHook(new Thread(broker::close));
      broker.createTopics(TOPICS, 4);
      System.err.println(
          "canopy: Kafka is on "
              + broker.address
              + ", with the topics "
              + String.join(", ", TOPICS));
      broker.server.awaitShutdown();
    } catch (IOException | IllegalArgumentException failure) {
      System.err.println(
          "canopy: cannot start Kafka on port " + port + ": " + failure.getMessage());
      System.exit(1);
    }
  }

  private static int available(int port) throws IOException {
    try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  private Properties settings(String controller) {
    Properties settings = new Properties();
    settings.put("process.roles", "broker,controller");
    settings.put("node.id", "1");
    settings.put("controller.quorum.voters", "1@" + controller);
    settings.put("controller.listener.names", "CONTROLLER");
    settings.put("listeners", "PLAINTEXT://" + address + ",CONTROLLER://" + controller);
    settings.put("log.dirs", folder.resolve("log").toString());
    settings.put("log.cleaner.dedupe.buffer.size", "16777216");
    settings.put("group.initial.rebalance.delay.ms", "0");
    settings.put("group.min.session.timeout.ms", "1000");
    for (String one :
        List.of(
            "offsets.topic.replication.factor",
            "offsets.topic.num.partitions",
            "transaction.state.log.replication.factor",
            "transaction.state.log.min.isr",
            "transaction.state.log.num.partitions")) {
      settings.put(one, "1");
    }
    return settings;
  }

  /** Returns its host and port, for {@code bootstrap.servers}. */
  public String address() {
    return address;
  }

  /**
   * Creates topics, and waits until their leaders answer, before which a producer's first batch may
   * fail.
   */
  public void createTopics(List<String> names, int partitions) {
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", address))) {
      Futures.getUnchecked(
          admin
              .createTopics(
                  names.stream().map(name -> new NewTopic(name, partitions, (short) 1)).toList())
              .all());
      Map<TopicPartition, OffsetSpec> ends = new HashMap<>();
      for (String name : names) {
        IntStream.range(0, partitions)
            .forEach(i -> ends.put(new TopicPartition(name, i), OffsetSpec.latest()));
      }
      while (!answers(admin, ends)) {
        Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(50));
      }
    }
  }

  private static boolean answers(Admin admin, Map<TopicPartition, OffsetSpec> ends) {
    try {
      Futures.getUnchecked(admin.listOffsets(ends).all());
      return true;
    } catch (UncheckedExecutionException failure) {
      if (failure.getCause() instanceof UnknownTopicOrPartitionException) {
        return false;
      }
      throw failure;
    }
  }

  @Override
  public void close() {
    server.shutdown();
    server.awaitShutdown();
    try {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
