import org.jspecify.annotations.NullMarked;

/** The STOMP router. */
@NullMarked
module io.canopy.broker {
  requires com.fasterxml.jackson.core;
  requires com.google.common;
  requires io.canopy.format;
  requires io.netty.buffer;
  requires io.netty.codec;
  requires io.netty.codec.http;
  requires io.netty.common;
  requires io.netty.handler;
  requires io.netty.transport;
  requires transitive io.canopy.routing;

  exports io.canopy.broker;

  // For Canopy's own modules, with no promise.
  exports io.canopy.broker.stomp to
      io.canopy.cli;
}
