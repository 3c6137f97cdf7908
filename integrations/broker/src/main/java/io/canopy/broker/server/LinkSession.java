package io.canopy.broker.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Comparators;
import com.google.common.collect.ListMultimap;
import com.google.common.primitives.Longs;
import io.canopy.broker.queue.SharedMessage;
import io.canopy.broker.queue.Throttle;
import io.canopy.broker.route.Edge;
import io.canopy.broker.route.Event;
import io.canopy.broker.route.Overlay;
import io.canopy.broker.stomp.Frame;
import io.canopy.broker.stomp.Names;
import io.canopy.broker.stomp.StompException;
import io.canopy.broker.stomp.Version;
import io.canopy.routing.Changes;
import io.canopy.routing.thin.Specification;
import io.canopy.routing.thin.stream.OlderSources;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Either end of a link, once the handshake is done. Both ends send the same frames:
 *
 * <ul>
 *   <li>{@code MESSAGE}: an event, with the {@code message-id} that its origin gave it. If thinning
 *       picked it, {@code canopy-for} lists the receiver's numbers of its applications.
 *   <li>{@code CHANGES} or {@code UPDATE}: a change of what is wanted of a {@code destination},
 *       applied as a whole. {@link Updates} says which is sent.
 *   <li>{@code THIN}: the specification of the application to which the sender gave the number
 *       {@code id}, or no body if it has left its {@code destination}.
 *   <li>{@code MAP}: the sender's map of the overlay.
 *   <li>{@code HOLD} and {@code RELEASE}: a publisher, which its events name in {@code
 *       canopy-from}, has filled a queue or may go on. Release 1.0 knows neither, so there the link
 *       is paused.
 * </ul>
 *
 * <p>A link's queue is never overwritten, because nobody beyond could be told what they had lost. A
 * neighbour that stops reading but still sends heart-beats is short of room, and slows this
 * router's publishers in turn. If it does neither, the link is closed.
 */
final class LinkSession implements Session, Overlay.Link {
  /**
   * Large enough for any event that another router has accepted, and for all the filters of a
   * destination in one frame.
   */
  private static final int LARGEST_FRAME =
      (int) Math.min(1 << 30, Runtime.getRuntime().maxMemory() / 3);

  /** What a link's frame may have beyond the client's frame that it passes on. */
  private static final int HEADERS_ADDED = 1 << 20;

  /**
   * What is queued still arrives after a HOLD, and delays all other topics, so it is kept short.
   */
  private static final int QUEUE = 1 << 20;

  private static final Duration BEAT = Duration.ofSeconds(1);

  /** A neighbour that is not reading holds up publishers, so it may miss only a few beats. */
  private static final Duration SILENCE_WHILE_BLOCKED = Duration.ofSeconds(3);

  /** Any other neighbour gets long enough to ride out a pause of its JVM or the network. */
  private static final Duration SILENCE = Duration.ofSeconds(15);

  private final Connection connection;
  private final Server server;
  private final Edge edge;
  private final Updates updates;
  private final String name;
  private volatile boolean hasEnded;
  private boolean toldOfWildcards;

  /** The publishers that the neighbour holds, each as often as it does. */
  private final ListMultimap<String, Throttle> held = ArrayListMultimap.create();

  private LinkSession(Connection connection, Edge edge, Updates updates, String name) {
    this.updates = updates;
    this.connection = connection;
    this.server = connection.server;
    this.edge = edge;
    this.name = name;
  }

  /** Starts the link, given the other end's CONNECT or CONNECTED frame. */
  static void start(Connection connection, Edge edge, Frame greeting, String name) {
    LinkSession link = new LinkSession(connection, edge, new Updates(greeting), name);
    connection.agree(
        Version.V1_2,
        Math.max(LARGEST_FRAME, link.server.settings.bounds().maxFrameSize() + HEADERS_ADDED));
    connection.receiver.neverWaitForRoom();
    if (link.updates.encodes()) {
      connection.outbox.keepShort(QUEUE);
    }
    connection.enter(link);
    connection.beatWithin(BEAT);
    connection.tolerateSilence(SILENCE);
    link.server.control.execute(() -> link.server.overlay.add(link));
  }

  @Override
  public void receive(Frame frame) {
    switch (frame.command()) {
      case "MESSAGE" -> relay(frame);
      case "CHANGES", "UPDATE" -> connection.control(frame, () -> update(frame));
      case "THIN" -> connection.control(frame, () -> thin(frame));
      case "MAP" -> connection.control(frame, () -> server.overlay.learn(frame.text()));
      case "HOLD" -> hold(frame.require(Names.PUBLISHER));
      case "RELEASE" -> release(frame.require(Names.PUBLISHER));
      case "ERROR" -> connection.abort("it says: " + frame.header("message"));
      default -> throw new StompException(Frame.quote(frame.command()) + " is no link's command");
    }
  }

  private void relay(Frame frame) {
    Destinations.checkOrdinary(frame.require("destination"));
    String listed = frame.header(Names.LABELS);
    List<Long> labels =
        listed == null
            ? List.of()
            : Splitter.on(',').splitToStream(listed).map(LinkSession::label).toList();
    String path = updates.encodes() ? frame.header(Names.PUBLISHER) : null;
    Throttle publisher = path == null ? connection.receiver : connection.receiver.beyond(path);
    server.router.relay(frame.require("message-id"), new Event(frame), labels, this, publisher);
  }

  private void hold(String path) {
    Throttle publisher = server.publishers.find(path);
    held.put(path, publisher);
    publisher.hold();
  }

  private void release(String path) {
    if (held.containsKey(path)) {
      held.get(path).remove(0).release();
    }
  }

  private static long label(String text) {
    Long number = Longs.tryParse(text);
    if (number == null) {
      throw new StompException(Frame.quote(text) + " is no application's number");
    }
    return number;
  }

  private void thin(Frame frame) {
    String destination = frame.require("destination");
    Destinations.checkAsked(destination);
    String text = frame.text();
    Specification specification =
        text.isEmpty() ? null : Selectors.thinning(text, OlderSources::parse);
    server.overlay.apply(this, destination, label(frame.require("id")), specification);
  }

  private void update(Frame frame) {
    String destination = frame.require("destination");
    Destinations.checkAsked(destination);
    server.overlay.apply(this, destination, updates.read(destination, frame));
  }

  @Override
  public void ask(String destination, Changes changes) {
    if (!canAskFor(destination)) {
      return;
    }
    try {
      sendChange(updates.write(destination, changes));
    } catch (IllegalArgumentException pastALimit) { // The other neighbours must still be told.
      connection
          .channel
          .eventLoop()
          .execute(() -> connection.refuse(String.valueOf(pastALimit.getMessage()), null));
    }
  }

  private boolean canAskFor(String destination) {
    boolean knows = updates.encodes() || !destination.equals(Names.WILDCARDS);
    if (!knows && !toldOfWildcards) {
      toldOfWildcards = true;
      server.notice("warning: " + name + " is to release 1.0, from which wildcards get no events");
    }
    return knows && !hasEnded;
  }

  /** Whoever changes subscriptions faster than a link takes the changes is slowed. */
  private void sendChange(Frame frame) {
    connection.outbox.send(
        frame.encode(Version.V1_2),
        server.changer == connection.receiver ? Throttle.NONE : server.changer);
  }

  @Override
  public void tell(String map) {
    connection.send(new Frame("MAP").withBody(map));
  }

  @Override
  public void askThinned(String destination, long number, @Nullable Specification specification) {
    if (canAskFor(destination)) {
      sendChange(
          new Frame("THIN")
              .with("destination", destination)
              .with("id", number)
              .withBody(specification == null ? "" : OlderSources.print(specification)));
    }
  }

  @Override
  public void forward(SharedMessage message, List<Long> labels, Throttle publisher) {
    StringBuilder start = new StringBuilder("MESSAGE\n");
    String path = updates.encodes() ? publisher.path() : null;
    if (path != null) {
      Version.V1_2.appendHeader(start, Names.PUBLISHER, path);
    }
    if (!labels.isEmpty()) {
      Version.V1_2.appendHeader(start, Names.LABELS, Joiner.on(',').join(labels));
    }
    connection.outbox.offer(start.toString().getBytes(UTF_8), message, publisher);
  }

  @Override
  public Edge edge() {
    return edge;
  }

  @Override
  public void stalled() {
    Duration patience =
        Comparators.max(SILENCE_WHILE_BLOCKED, server.settings.bounds().stallTimeout());
    if (connection.receiver.silence().compareTo(patience) > 0) {
      connection.abort("it neither reads nor answers");
    }
  }

  @Override
  public void ended(String cause) {
    hasEnded = true;
    held.values().forEach(Throttle::release);
    held.clear();
    server.notice(name + " is down: " + cause);
    server.control.execute(() -> server.overlay.remove(this));
  }

  @Override
  public String toString() {
    return name;
  }
}
