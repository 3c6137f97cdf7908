package io.canopy.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.canopy.cli.terminal.Terminal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.stream.Stream;

/** The outcome of one command, run in this process. */
record Run(int status, String out, String err) {
  static Run of(String input, Object... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status =
        Canopy.run(
            new Terminal(new ByteArrayInputStream(input.getBytes(UTF_8)), out, err),
            Stream.of(arguments).map(Object::toString).toArray(String[]::new));
    return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  List<String> lines() {
    return out.lines().toList();
  }
}
