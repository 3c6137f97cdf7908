package io.canopy.broker.server;

import io.canopy.broker.metric.Metric;
import io.canopy.broker.route.Event;
import io.canopy.broker.stomp.Frame;
import io.canopy.broker.stomp.Names;
import io.canopy.broker.stomp.StompException;
import io.canopy.filter.Filter;
import io.canopy.filter.FilterWarning;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The session of a client that has logged in. */
final class ClientSession implements Session {
  static final String NO_REDELIVERY =
      "acknowledgement and redelivery are not supported: delivery is at most once, with ack:auto";
  private static final String NO_TRANSACTIONS = "transactions are not supported";

  private final Connection connection;
  private final Server server;
  private final @Nullable String login;
  private final Subscriptions subscriptions;
  private boolean toldOfBody;
  private boolean toldOfStall;

  ClientSession(Connection connection, @Nullable String login) {
    this.connection = connection;
    this.server = connection.server;
    this.login = login;
    this.subscriptions = new Subscriptions(connection);
    server.metrics.add(Metric.CLIENTS, 1);
  }

  @Override
  public void receive(Frame frame) {
    switch (frame.command()) {
      case "SEND" -> send(frame);
      case "SUBSCRIBE" -> connection.control(frame, () -> subscriptions.subscribe(frame));
      case "UNSUBSCRIBE" -> connection.control(frame, () -> subscriptions.unsubscribe(frame));
      case "DISCONNECT" -> connection.end(frame.receipt(), "it disconnected");
      case "BEGIN", "COMMIT", "ABORT" -> throw new StompException(NO_TRANSACTIONS);
      case "ACK", "NACK" -> throw new StompException(NO_REDELIVERY);
      case "CONNECT", "STOMP" -> throw new StompException("this client is already connected");
      default -> throw new StompException(Frame.quote(frame.command()) + " is no client's command");
    }
  }

  private void send(Frame frame) {
    String destination = frame.require("destination");
    if (frame.header("transaction") != null) {
      throw new StompException(NO_TRANSACTIONS);
    } else if (destination.equals(Names.FILTER_TOPIC)) {
      connection.control(frame, () -> setFilter(frame));
      return;
    }
    Destinations.checkOrdinary(destination);
    Event event = new Event(frame);
    server.router.publish(event, connection.receiver);
    if (event.complaint() != null && !toldOfBody) {
      toldOfBody = true;
      server.notice(
          "filters see only the headers of a message from %s to %s: %s"
              .formatted(connection, Frame.quote(destination), event.complaint()));
    }
    connection.acknowledge(frame);
  }

  private void setFilter(Frame frame) {
    if (!server.settings.access().isAdmin(login)) {
      throw new StompException("only an admin login may change the router-wide filter");
    }
    List<FilterWarning> warnings = new ArrayList<>();
    Filter filter = Selectors.ofBody(frame, warnings::add);
    server.topics.setFilter(filter);
    server.notice(connection + " set the router-wide filter to " + Frame.quote(filter.toString()));
    connection.acknowledge(frame, warnings);
  }

  @Override
  public void stalled() {
    boolean overwrites = !server.settings.bounds().disconnectsStalled();
    if (overwrites && !toldOfStall) {
      toldOfStall = true;
      server.notice(connection + " has stalled; a full queue will lose its oldest messages");
    }
    connection.outbox.stall(overwrites);
  }

  @Override
  public void ended(String cause) {
    server.metrics.add(Metric.CLIENTS, -1);
    server.control.execute(subscriptions::cancelAll);
  }
}
