import org.jspecify.annotations.NullMarked;

/** The filter index, covering structures, mergers, the routing table and the event bus. */
@NullMarked
module io.canopy.routing {
  requires transitive io.canopy.filter;
  requires com.google.common;
  requires it.unimi.dsi.fastutil.core;

  exports io.canopy.routing;
  exports io.canopy.routing.bus;
  exports io.canopy.routing.thin;

  // For Canopy's own modules, with no promise.
  exports io.canopy.routing.bus.dispatch to
      io.canopy.nats;
  exports io.canopy.routing.thin.defaults to
      io.canopy.cli;
  exports io.canopy.routing.thin.stream to
      io.canopy.broker,
      io.canopy.nats;
}
