import org.jspecify.annotations.NullMarked;

/** Events, schemas and filters: parse, print, match, cover and merge. */
@NullMarked
module io.canopy.filter {
  requires com.google.common;
  requires transitive org.jspecify;

  exports io.canopy.filter;

  // For Canopy's own modules, with no promise. The package internal describes this view.
  exports io.canopy.filter.internal to
      io.canopy.routing,
      io.canopy.format,
      io.canopy.broker,
      io.canopy.nats,
      io.canopy.cli;
  exports io.canopy.filter.event to
      io.canopy.routing,
      io.canopy.format,
      io.canopy.broker,
      io.canopy.cli;
  exports io.canopy.filter.formula to
      io.canopy.routing,
      io.canopy.format,
      io.canopy.cli;
  exports io.canopy.filter.set to
      io.canopy.routing,
      io.canopy.format,
      io.canopy.cli;
  exports io.canopy.filter.place to
      io.canopy.routing;
  exports io.canopy.filter.notation to
      io.canopy.routing,
      io.canopy.format;
  exports io.canopy.filter.schema to
      io.canopy.routing,
      io.canopy.format;
  exports io.canopy.filter.value to
      io.canopy.routing,
      io.canopy.kafka,
      io.canopy.format;

  uses io.canopy.filter.event.Adapters;
}
