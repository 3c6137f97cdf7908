package io.canopy.nats.node;

import java.time.Duration;

/**
 * What a {@link BusNode} needs of its surroundings. Messages may be lost. Those of one sender
 * arrive in order, whatever their subjects, and are given to {@link BusNode#receive} one at a time,
 * the node's own broadcasts among them.
 */
public interface Link {
  /** Hands a message to the server, or returns false if it is lost already. */
  boolean publish(String subject, byte[] payload);

  /** Starts to receive a subject, from before anything that is published after this call. */
  void listen(String subject);

  /** Undoes {@link #listen}. Messages that have not been received yet may be dropped. */
  void ignore(String subject);

  boolean isConnected();

  /** Returns the most bytes in a message. */
  int maxPayload();

  /** Runs a task on the thread for handlers. Those without a delay keep their order. */
  void schedule(Runnable task, Duration delay);
}
