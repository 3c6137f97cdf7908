package io.canopy.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Duration;

/** The last line of a terminal, where progress is drawn. It gives way to all other output. */
public final class StatusLine {
  private static final String ERASE_TO_END = "\u001B[K";
  private static final int FEWEST_COLUMNS = 40;

  private final PrintStream screen;
  private final int columns;
  private final Duration delay;
  private boolean drawn;
  private boolean lineIsTaken;

  /**
   * Draws on a screen.
   *
   * @param columns its width, or 0 if it is no terminal
   * @param delay how long work must have taken to be worth a bar
   */
  public StatusLine(OutputStream screen, int columns, Duration delay) {
    this.screen = new PrintStream(screen, true, UTF_8);
    this.columns = columns;
    this.delay = delay;
  }

  public static StatusLine hidden() {
    return new StatusLine(OutputStream.nullOutputStream(), 0, Duration.ZERO);
  }

  boolean isVisible() {
    return columns >= FEWEST_COLUMNS;
  }

  int columns() {
    return columns;
  }

  Duration delay() {
    return delay;
  }

  synchronized void show(String text) {
    if (!lineIsTaken) {
      screen.print("\r" + text + ERASE_TO_END);
      drawn = true;
    }
  }

  synchronized void erase() {
    if (drawn) {
      screen.print("\r" + ERASE_TO_END);
      drawn = false;
    }
  }

  /** Returns a stream to the same screen, whose text the status never mixes with. */
  public OutputStream sharedWith(OutputStream other) {
    return new FilterOutputStream(other) {
      @Override
      public void write(int unit) throws IOException {
        write(new byte[] {(byte) unit}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        synchronized (StatusLine.this) {
          erase();
          other.write(bytes, offset, length);
          lineIsTaken = length == 0 ? lineIsTaken : bytes[offset + length - 1] != '\n';
        }
      }
    };
  }
}
