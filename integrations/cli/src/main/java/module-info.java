import org.jspecify.annotations.NullMarked;

/** The command line. It has no API. */
@NullMarked
module io.canopy.cli {
  requires com.fasterxml.jackson.databind;
  requires com.google.common;
  requires info.picocli;
  requires io.canopy.broker;
  requires io.canopy.format;
  requires it.unimi.dsi.fastutil.core;
  requires me.tongfei.progressbar;
  requires static com.google.errorprone.annotations;

  // picocli sets the fields of the commands, and Jackson reads the records of a page.
  opens io.canopy.cli to
      info.picocli;
  opens io.canopy.cli.browse to
      com.fasterxml.jackson.databind,
      info.picocli;
  opens io.canopy.cli.compact to
      info.picocli;
  opens io.canopy.cli.inspect to
      info.picocli;
  opens io.canopy.cli.option to
      info.picocli;
  opens io.canopy.cli.route to
      info.picocli;
  opens io.canopy.cli.simulate to
      info.picocli;
  opens io.canopy.cli.stomp to
      info.picocli;
  opens io.canopy.cli.thin to
      info.picocli;

  provides io.canopy.format.file.Setting.Naming with
      io.canopy.cli.terminal.SettingFlags;
}
