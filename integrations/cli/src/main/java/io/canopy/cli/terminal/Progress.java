package io.canopy.cli.terminal;

import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarConsumer;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/**
 * A bar for one piece of work, which appears only on a terminal, and only once the work is long.
 */
public final class Progress implements AutoCloseable {
  /** The steps of work that cannot be counted beforehand. Its bar shows the time taken. */
  static final long UNKNOWN = -1;

  private static final long MEGABYTE = 1 << 20;
  private static final int MILLIS_BETWEEN_FRAMES = 200;

  private final @Nullable ProgressBar bar;

  private Progress(StatusLine line, String task, long steps, boolean inMegabytes) {
    bar = line.isVisible() ? start(line, task, steps, inMegabytes) : null;
  }

  static Progress ofSteps(StatusLine line, String task, long steps) {
    return new Progress(line, task, steps, false);
  }

  static Progress ofBytes(StatusLine line, String task, long bytes) {
    return new Progress(line, task, bytes, bytes >= 10 * MEGABYTE);
  }

  private static ProgressBar start(StatusLine line, String task, long steps, boolean inMegabytes) {
    ProgressBar bar =
        new ProgressBarBuilder()
            .setTaskName(task)
            .setInitialMax(steps)
            .setUnit(inMegabytes ? " MB" : "", inMegabytes ? MEGABYTE : 1)
            .setStyle(ProgressBarStyle.ASCII)
            .continuousUpdate()
            .setUpdateIntervalMillis(MILLIS_BETWEEN_FRAMES)
            .setConsumer(new Frames(line))
            .build();
    bar.refresh();
    return bar;
  }

  public void advance(long steps) {
    if (bar != null) {
      bar.stepBy(steps);
    }
  }

  @Override
  public void close() {
    if (bar != null) {
      bar.close();
    }
  }

  /** The library draws from a thread of its own, whose last frame may come after the end. */
  private static final class Frames implements ProgressBarConsumer {
    private final StatusLine line;
    private final long started = System.nanoTime();
    private boolean closed;

    Frames(StatusLine line) {
      this.line = line;
    }

    @Override
    public int getMaxRenderedLength() {
      return line.columns() - 1;
    }

    @Override
    public synchronized void accept(String frame) {
      if (!closed && System.nanoTime() - started >= line.delay().toNanos()) {
        line.show(frame);
      }
    }

    @Override
    public synchronized void close() {
      closed = true;
      line.erase();
    }
  }
}
