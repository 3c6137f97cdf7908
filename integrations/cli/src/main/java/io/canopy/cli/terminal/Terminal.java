package io.canopy.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import java.io.BufferedWriter;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The three standard streams, in UTF-8. Results are buffered, but never held back while a command
 * waits for input.
 */
public final class Terminal {
  /** The exit status for bad input, and for any other failure. */
  public static final int FAILED = 1;

  /** The name of standard input among files. */
  public static final String STANDARD_INPUT = "-";

  private static final int BUFFER = 1 << 16;
  private static final int LONGEST_TASK = 24;
  private static final Duration LONG_WORK = Duration.ofSeconds(1);

  private final InputStream in;
  private final Writer out;
  private final PrintWriter err;
  private final StatusLine status;
  private final @Nullable Path outFile;
  private boolean hadBadInput;

  /** A failure to write results, as opposed to one to read a file. */
  public static final class OutputException extends IOException {
    private final boolean closedPipe;

    private OutputException(IOException cause) {
      super("cannot write the results: " + cause.getMessage(), cause);
      // Java gives no error number, only the system's words for it.
      closedPipe = Ascii.toLowerCase(String.valueOf(cause.getMessage())).contains("pipe");
    }

    public boolean isClosedPipe() {
      return closedPipe;
    }
  }

  public Terminal(InputStream in, OutputStream out, OutputStream err) {
    this(in, out, err, StatusLine.hidden());
  }

  public Terminal(InputStream in, OutputStream out, OutputStream err, StatusLine status) {
    this(in, out, err, status, null);
  }

  /** Takes a path that leads to wherever the results go, if there is one. */
  public Terminal(
      InputStream in,
      OutputStream out,
      OutputStream err,
      StatusLine status,
      @Nullable Path outFile) {
    this.outFile = outFile;
    this.status = status;
    this.in = in;
    this.out = new BufferedWriter(new OutputStreamWriter(out, UTF_8), BUFFER);
    this.err = new PrintWriter(new OutputStreamWriter(status.sharedWith(err), UTF_8), true);
  }

  /**
   * Returns the streams of this process. Java 17 cannot tell which of them is a terminal, so the
   * launcher says so in two properties.
   */
  public static Terminal ofProcess() {
    StatusLine status =
        new StatusLine(System.err, Integer.getInteger("canopy.columns", 0), LONG_WORK);
    // System.out would hide a closed pipe.
    OutputStream out = new FileOutputStream(FileDescriptor.out);
    return new Terminal(
        System.in,
        Boolean.getBoolean("canopy.resultsOnScreen") ? status.sharedWith(out) : out,
        System.err,
        status,
        Path.of("/dev/stdout"));
  }

  /** Starts a piece of work of so many steps. */
  public Progress progress(String task, long steps) {
    return Progress.ofSteps(status, task, steps);
  }

  /** Does work whose length is not known. */
  public <T> T whileShowing(String task, Supplier<T> work) {
    Progress progress = progress(task, Progress.UNKNOWN);
    try (progress) {
      return work.get();
    }
  }

  /** Writes a line of results. */
  public void print(String line) throws OutputException {
    try {
      out.write(line);
      out.write('\n');
    } catch (IOException failure) {
      throw new OutputException(failure);
    }
  }

  /** Writes the last of the results, and then a summary on standard error. */
  public void finish(String summary) throws OutputException {
    flush();
    tell(summary);
  }

  public void flush() throws OutputException {
    try {
      out.flush();
    } catch (IOException failure) {
      throw new OutputException(failure);
    }
  }

  /** Writes a line on standard error. */
  public void tell(String line) {
    err.println(line);
  }

  /** Writes a warning, which may quote a user's text, on one line. */
  public void warn(String doubt) {
    tell("warning: " + Wording.oneLine(doubt));
  }

  /** Notes bad input past which the command goes on, so that a closed pipe cannot hide it. */
  public void noteBadInput() {
    hadBadInput = true;
  }

  public boolean hadBadInput() {
    return hadBadInput;
  }

  public PrintWriter errorWriter() {
    return err;
  }

  private boolean takesResults(String file) {
    File input = new File(file.equals(STANDARD_INPUT) ? "/dev/stdin" : file);
    try {
      return outFile != null && input.isFile() && Files.isSameFile(input.toPath(), outFile);
    } catch (IOException unknown) {
      return false; // This system has no such name for its standard output.
    }
  }

  /** Opens a file, a named pipe or {@link #STANDARD_INPUT}. A long file shows its progress. */
  public InputStream open(String file) throws IOException {
    if (takesResults(file)) {
      // After >> the command would read its own results until the disk is full.
      throw new IOException(
          "the results go to the same file, which > empties before the command starts;"
              + " write to another file, and then rename that");
    }
    boolean isStandard = file.equals(STANDARD_INPUT);
    InputStream content = isStandard ? in : new FileInputStream(file);
    File path = new File(file);
    long size = isStandard ? 0 : path.length();
    String task = Ascii.truncate(Wording.oneLine(path.getName()), LONGEST_TASK, "...");
    Progress progress = Progress.ofBytes(size > 0 ? status : StatusLine.hidden(), task, size);
    return new FilterInputStream(content) {
      @Override
      public int read() throws IOException {
        flushIfIdle();
        return super.read();
      }

      @Override
      public int read(byte[] into, int offset, int length) throws IOException {
        flushIfIdle();
        int count = super.read(into, offset, length);
        progress.advance(Math.max(count, 0));
        return count;
      }

      private void flushIfIdle() throws IOException {
        if (available() == 0) {
          flush();
        }
      }

      @Override
      public void close() throws IOException {
        progress.close();
        if (!isStandard) {
          super.close();
        }
      }
    };
  }
}
