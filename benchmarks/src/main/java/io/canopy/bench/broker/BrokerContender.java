package io.canopy.bench.broker;

import io.canopy.broker.Broker;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.server.embedded.EmbeddedActiveMQ;

/** A router to measure. It listens on loopback, and keeps nothing on disk. */
public enum BrokerContender {
  CANOPY("Canopy", "") {
    @Override
    Running embed() throws IOException {
      Broker broker = Broker.builder().port(0).start();
      return new Running(broker.address().getPort(), broker);
    }
  },

  /** Its selectors read only headers, and those as numbers only with this prefix. */
  ARTEMIS("Artemis", "convert_string_expressions:") {
    @Override
    Running embed() throws Exception {
      int port;
      try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
        port = free.getLocalPort();
      }
      String acceptor =
          "tcp://%s:%s?protocols=STOMP;multicastPrefix=/topic/;connectionTtl=%s"
              .formatted(HOST, port, Duration.ofHours(1).toMillis());
      EmbeddedActiveMQ broker =
          new EmbeddedActiveMQ()
              .setConfiguration(
                  new ConfigurationImpl()
                      .setPersistenceEnabled(false)
                      .setSecurityEnabled(false)
                      .setJMXManagementEnabled(false)
                      .addAcceptorConfiguration("stomp", acceptor))
              .start();
      return new Running(port, broker::stop);
    }
  };

  static final String HOST = "127.0.0.1";

  /** A router that is listening. */
  public record Running(int port, AutoCloseable stop) implements AutoCloseable {
    @Override
    public void close() throws IOException {
      try {
        stop.close();
      } catch (Exception failure) {
        throw new IOException("the router did not stop", failure);
      }
    }
  }

  private final String title;
  final String selectorPrefix;

  BrokerContender(String title, String selectorPrefix) {
    this.title = title;
    this.selectorPrefix = selectorPrefix;
  }

  /** Returns its name in a report. */
  public String title() {
    return title;
  }

  abstract Running embed() throws Exception;

  /** Starts it in this JVM, which only shows that it works. */
  public Running startHere() throws IOException {
    try {
      return embed();
    } catch (Exception failure) {
      throw new IOException(title + " did not start", failure);
    }
  }

  /** Starts it in a JVM of its own. */
  public Running fork(List<String> jvmOptions) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(jvmOptions);
    command.addAll(
        List.of(
            "-cp", System.getProperty("java.class.path"), BrokerContender.class.getName(), name()));
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    String port = process.inputReader().readLine();
    if (port == null) {
      throw new IOException(title + " did not start");
    }
    return new Running(Integer.parseInt(port), () -> process.destroyForcibly().waitFor());
  }

  /** Runs the named router, prints its port, and ends when the JVM that forked it does. */
  public static void main(String[] arguments) throws IOException {
    System.out.println(valueOf(arguments[0]).startHere().port());
    System.in.transferTo(OutputStream.nullOutputStream());
    Runtime.getRuntime().halt(0);
  }
}
