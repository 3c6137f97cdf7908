import org.jspecify.annotations.NullMarked;

/** JSON, CSV and XML events, filter files and schema files. */
@NullMarked
module io.canopy.format {
  requires com.ctc.wstx;
  requires com.fasterxml.jackson.core;
  requires com.fasterxml.jackson.dataformat.yaml;
  requires com.google.common;
  requires de.siegmar.fastcsv;
  requires org.apache.commons.io;
  requires org.yaml.snakeyaml;
  requires transitive io.canopy.filter;
  requires static com.fasterxml.jackson.databind;
  requires static com.google.protobuf;
  requires static org.apache.avro;

  exports io.canopy.format;

  // For Canopy's own modules, with no promise.
  exports io.canopy.format.body to
      io.canopy.broker,
      io.canopy.kafka,
      io.canopy.cli;
  exports io.canopy.format.file to
      io.canopy.cli;

  uses io.canopy.format.file.Setting.Naming;

  provides io.canopy.filter.event.Adapters with
      io.canopy.format.adapter.OptionalAdapters;
}
