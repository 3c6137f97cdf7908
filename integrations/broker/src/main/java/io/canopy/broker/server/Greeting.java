package io.canopy.broker.server;

import io.canopy.broker.metric.Metric;
import io.canopy.broker.route.Edge;
import io.canopy.broker.stomp.Frame;
import io.canopy.broker.stomp.Names;
import io.canopy.broker.stomp.StompException;
import io.canopy.broker.stomp.Version;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The session of a peer that has connected, until it logs in as a client or a link. */
final class Greeting implements Session {
  private static final Pattern HEART_BEATS = Pattern.compile(" *(\\d{1,12}) *, *(\\d{1,12}) *");

  /** Keeps a client from making the router spend its time on heart-beats. */
  private static final long FASTEST_BEAT_MILLIS = 100;

  /** A peer's heart-beat may be late by its own period and this much more. */
  private static final Duration MARGIN = Duration.ofSeconds(1);

  private final Connection connection;
  private final BrokerSettings settings;

  private Greeting(Connection connection) {
    this.connection = connection;
    this.settings = connection.server.settings;
  }

  static void await(Connection connection) {
    connection.enter(new Greeting(connection));
    Duration timeout = connection.server.settings.bounds().loginTimeout();
    connection.after(
        timeout,
        () ->
            connection.refuse(
                "login timed out: no CONNECT frame came in " + timeout.toMillis() + " ms", null));
  }

  @Override
  public void receive(Frame frame) {
    if (!frame.command().equals("CONNECT") && !frame.command().equals("STOMP")) {
      throw new StompException("log in with CONNECT before " + Frame.quote(frame.command()));
    }
    Version version = Version.negotiate(frame.headers().getOrDefault("accept-version", "1.0"));
    if (version == null) {
      String cause =
          "accept-version must list STOMP 1.0, 1.1 or 1.2, the versions that are supported";
      connection.refuse(Frame.error(cause).with("version", Version.ALL));
      return;
    }
    String login = logIn(frame, version);
    Frame answer = new Frame("CONNECTED").with("version", version).with("server", "canopy");
    String proposed = frame.header(Names.LINK);
    if (proposed == null) {
      admitClient(frame, version, login, answer);
    } else {
      Edge edge = connection.server.overlay.accept(Edge.parse(proposed));
      connection.send(answer.with(Names.LINK, edge).with(Names.CHANGES, Updates.VERSION));
      LinkSession.start(connection, edge, frame, "the link from " + connection);
    }
  }

  /**
   * Returns the login that is admitted. The headers of CONNECT are to be taken as they are, but
   * some clients write them as they do any others.
   */
  private @Nullable String logIn(Frame frame, Version version) {
    String login = frame.header("login");
    String passcode = frame.header("passcode");
    if (settings.access().admits(login, passcode)) {
      return login;
    } else if (login == null) {
      throw new StompException("this router needs a login and a passcode");
    }
    for (Version writing : List.of(version, Version.V1_2)) {
      String name = writing.unescape(login);
      if (passcode != null && settings.access().admits(name, writing.unescape(passcode))) {
        return name;
      }
    }
    throw new StompException("wrong login or passcode");
  }

  private void admitClient(Frame frame, Version version, @Nullable String login, Frame answer) {
    int most = settings.bounds().maxConnections();
    if (connection.server.metrics.get(Metric.CLIENTS) >= most) {
      throw new StompException("too many clients: the limit is " + most + " (--max-connections)");
    }
    String offered =
        version == Version.V1_0 ? "0,0" : frame.headers().getOrDefault("heart-beat", "0,0");
    Matcher beats = HEART_BEATS.matcher(offered);
    if (!beats.matches()) {
      throw new StompException(
          "the heart-beat " + Frame.quote(offered) + " is not two numbers of milliseconds");
    }
    Duration incoming = period(beats.group(1));
    Duration outgoing = period(beats.group(2));
    connection.agree(version, settings.bounds().maxFrameSize());
    connection.enter(new ClientSession(connection, login));
    connection.send(
        answer
            .with("session", version == Version.V1_0 ? connection.receiver.path() : null)
            .with("heart-beat", outgoing.toMillis() + "," + incoming.toMillis()));
    if (!outgoing.isZero()) {
      connection.beatWithin(outgoing);
    }
    if (!incoming.isZero()) {
      connection.tolerateSilence(incoming.multipliedBy(2).plus(MARGIN));
    }
  }

  private static Duration period(String offered) {
    long millis = Long.parseLong(offered);
    return Duration.ofMillis(millis == 0 ? 0 : Math.max(millis, FASTEST_BEAT_MILLIS));
  }

  @Override
  public void unreadable(String cause) {
    connection.server.notice(connection + " is turned away: " + cause);
  }
}
