package io.canopy.broker.server;

import io.canopy.broker.metric.Metric;
import io.canopy.broker.queue.Throttle;
import io.canopy.broker.route.Event;
import io.canopy.broker.stomp.Frame;
import io.canopy.filter.Limits;
import io.canopy.filter.Notification;
import io.canopy.format.EventException;
import io.canopy.format.EventFiles;
import io.canopy.format.EventReader;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.channels.SocketChannel;

/** Publishes the events of an upstream's raw XML stream, as TeleScope's subscriber mode does. */
final class XmlSource extends Upstream implements Throttle {
  private final String destination;
  private final EventFiles files;
  private final String number;
  private int holds;

  XmlSource(Server server, BrokerSettings.Source source) {
    super(server, "the source", source.address());
    this.destination = source.destination();
    this.number = server.publishers.add(this);
    this.files =
        new EventFiles()
            .format(EventFiles.Format.XML)
            .xmlLists(server.settings.xmlLists())
            .selecting(server.topics.attributes())
            .limits(Limits.DEFAULT.withMaxEventSize(server.settings.bounds().maxFrameSize()))
            .onWarning(doubt -> server.notice(name + ", " + doubt));
    if (source.records() != null) {
      files.records(source.records());
    }
  }

  @Override
  void serve(InetSocketAddress resolved) throws IOException, InterruptedException {
    // Unlike a plain socket, a channel lets an interrupt end a read.
    try (SocketChannel channel = SocketChannel.open()) {
      channel.setOption(StandardSocketOptions.SO_KEEPALIVE, true);
      channel.socket().connect(resolved, CONNECT_MILLIS);
      server.notice(name + " is up");
      try (EventReader events = files.open(channel.socket().getInputStream(), "")) {
        publishAll(events);
      }
      server.notice(name + " has ended its stream");
    }
  }

  private void publishAll(EventReader events) throws IOException, InterruptedException {
    boolean toldOfFault = false;
    while (true) {
      try {
        Notification parsed = events.next();
        if (parsed == null) {
          return;
        }
        Frame frame =
            new Frame("SEND")
                .with("destination", destination)
                .with("content-type", "application/xml")
                .withBody(events.text());
        server.router.publish(new Event(frame, parsed), this);
        awaitRelease();
      } catch (EventException bad) {
        server.metrics.add(Metric.UNREADABLE, 1);
        if (!toldOfFault) {
          server.notice(
              "%s sent a bad event, which is skipped: line %s: %s"
                  .formatted(name, bad.problem().line(), bad.problem().reason()));
        }
        toldOfFault = true;
      }
    }
  }

  @Override
  public String path() {
    return number;
  }

  @Override
  public synchronized void hold() {
    holds++;
  }

  @Override
  public synchronized void release() {
    holds--;
    notifyAll();
  }

  private synchronized void awaitRelease() throws InterruptedException {
    while (holds > 0) {
      wait();
    }
  }
}
