package io.canopy.broker.server;

import io.canopy.broker.queue.Throttle;
import io.canopy.broker.stomp.Frame;
import io.canopy.broker.stomp.Names;

/**
 * A publisher beyond a link, which is paused by telling the router there.
 *
 * @param there its path at that router
 */
record RemotePublisher(Connection link, String there) implements Throttle {
  @Override
  public void hold() {
    tell("HOLD");
  }

  @Override
  public void release() {
    tell("RELEASE");
  }

  /** The caller has the lock of one queue, and must not wait for another's. */
  private void tell(String command) {
    link.channel
        .eventLoop()
        .execute(() -> link.send(new Frame(command).with(Names.PUBLISHER, there)));
  }

  @Override
  public String path() {
    return link.receiver.path() + "." + there;
  }

  @Override
  public Throttle nearest() {
    return link.receiver;
  }
}
