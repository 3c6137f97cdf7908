package io.canopy.nats;

import static com.google.common.base.Preconditions.checkArgument;
import static java.lang.System.Logger.Level.DEBUG;
import static java.lang.System.Logger.Level.WARNING;

import io.nats.client.AuthenticationException;
import io.nats.client.Connection;
import io.nats.client.Consumer;
import io.nats.client.ErrorListener;
import io.nats.client.Nats;
import io.nats.client.Options;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Properties;

/** Opens connections that reconnect without end, and logs their troubles. */
final class Connector implements ErrorListener {
  private static final System.Logger LOG = System.getLogger("io.canopy.nats");

  /**
   * A silent server is given up after two or three pings. The client's default of 2 minutes is too
   * slow.
   */
  private static final Duration PING_INTERVAL = Duration.ofSeconds(5);

  /** Short, because events are lost while a node has no server. */
  private static final Duration RECONNECT_WAIT = Duration.ofMillis(250);

  private final Options built;

  /** The client's exceptions quote an address with its password or token, so none is passed on. */
  @SuppressWarnings("UnusedException")
  Connector(List<String> servers, Duration timeout, Properties properties) {
    checkArgument(
        !servers.isEmpty() && servers.stream().noneMatch(String::isBlank),
        "name a server, as in nats://127.0.0.1:4222");
    Options.Builder options =
        Options.builder()
            .connectionName("canopy")
            .connectionTimeout(timeout)
            .pingInterval(PING_INTERVAL)
            .maxReconnects(-1)
            .reconnectWait(RECONNECT_WAIT)
            .errorListener(this)
            .supportUTF8Subjects()
            .subjectValidationType(Options.SubjectValidationType.None) // Names are checked.
            .properties(properties);
    for (String server : servers) {
      try {
        options.server(server);
      } catch (IllegalArgumentException withSecrets) {
        throw new IllegalArgumentException(
            server.replaceFirst("(?s)^(\\w+://)?.*@", "$1")
                + " is no server's address, as nats://127.0.0.1:4222 is");
      }
    }
    built = options.build();
    checkArgument(!built.isNoEcho(), "noecho must be off: a node must hear its own heartbeats");
  }

  /**
   * Returns a new connection. A server's refusal of the credentials is an {@link
   * AuthenticationException}.
   */
  @SuppressWarnings("UnusedException")
  Connection connect() throws IOException, InterruptedException {
    try {
      return Nats.connect(built);
    } catch (IOException withSecrets) {
      String cause = String.valueOf(withSecrets.getMessage()).replaceAll("//[^,]*@", "//");
      throw withSecrets instanceof AuthenticationException
          ? new AuthenticationException(cause)
          : new IOException(cause);
    }
  }

  /** Tells whether the user's properties leave reconnecting without end. */
  boolean persists() {
    return built.getMaxReconnect() < 0;
  }

  @Override
  public void errorOccurred(Connection connection, String error) {
    LOG.log(WARNING, "The NATS server says: " + error);
  }

  /** Losing a server is told once, and the failed attempts to reach one are not. */
  @Override
  public void exceptionOccurred(Connection connection, Exception cause) {
    boolean isNews = connection.getStatus() == Connection.Status.CONNECTED;
    LOG.log(isNews ? WARNING : DEBUG, "Trouble with the connection to NATS: " + cause);
  }

  @Override
  public void slowConsumerDetected(Connection connection, Consumer consumer) {
    LOG.log(WARNING, "Messages arrive faster than they are read, and some are dropped");
  }
}
