package io.canopy.cli;

import static com.google.common.util.concurrent.Uninterruptibles.awaitUninterruptibly;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.canopy.cli.terminal.StatusLine;
import io.canopy.cli.terminal.Terminal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How commands end when their results cannot be written, or memory runs out. */
class LostOutputTest {
  private static final String CLOSED_PIPE = "Broken pipe";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "route @alerts.txt @readings.jsonl",
        "route @alerts.txt @readings.xml",
        "check @alerts.txt",
        "compact @stocks.txt",
        "compare x>1 x>2",
        "explain x>1 {}",
        "simulate @network.txt",
        "thin @needs.txt @tank.csv",
        "route --help",
        "--version"
      })
  void aClosedPipeEndsQuietlyButAFullDiskDoesNot(String command) {
    assertThat(run(input(""), failing(CLOSED_PIPE), command)).isEqualTo(new Run(0, "", ""));
    Run full = run(input(""), failing("No space left on device"), command);
    assertThat(full.err()).startsWith("canopy: cannot write the results: No space");
    assertThat(full.status()).isOne();
  }

  @ParameterizedTest
  @CsvSource({
    "check -, a: x >",
    "route @alerts.txt - @readings.jsonl, {oops}",
    "thin @needs.txt @none.csv @tank.csv, ''"
  })
  void aClosedPipeDoesNotHideBadInput(String command, String input) {
    assertThat(run(input(input), failing(CLOSED_PIPE), command).status()).isOne();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"compact @stocks.txt --previous OUT", "compact OUT", "route @alerts.txt OUT"})
  void theFileThatTakesTheResultsIsRefusedAsAnInput(String command) throws IOException {
    Files.createFile(folder.resolve("out"));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Run run = run(input(""), out, command);
    assertThat(run.err()).contains("out: error:", "the results go to the same file");
    assertThat(run.status()).isOne();
    assertThat(out.size()).isZero();
  }

  @Test
  void runningOutOfMemorySuggestsALargerHeapThanThisOne() {
    InputStream tooLarge =
        new InputStream() {
          @Override
          public int read() {
            throw new OutOfMemoryError();
          }

          @Override
          public int read(byte[] into, int offset, int length) {
            return read();
          }
        };
    Run run = run(tooLarge, OutputStream.nullOutputStream(), "check -");
    assertThat(run.err()).matches("canopy: out of memory with a heap of \\d+ MB; .*-Xmx\\d+g\\R");
    assertThat(Long.parseLong(run.err().replaceAll(".*-Xmx|g\\R", "")) << 30)
        .isGreaterThan(Runtime.getRuntime().maxMemory());
    assertThat(run.status()).isOne();
  }

  @Test
  void runningOutOfMemoryWhileTheInputIsSilentFailsThinning() {
    Thread command = Thread.currentThread();
    CountDownLatch failed = new CountDownLatch(1);
    OutputStream out =
        new ByteArrayOutputStream() {
          @Override
          public void flush() {
            if (!Thread.currentThread().equals(command)) {
              failed.countDown();
              throw new OutOfMemoryError();
            }
          }
        };
    InputStream trickle =
        new ByteArrayInputStream("{\"temperature\": 1}\n".getBytes(UTF_8)) {
          @Override
          public synchronized int read(byte[] into, int offset, int length) {
            if (available() == 0 && !awaitUninterruptibly(failed, Duration.ofMillis(200))) {
              reset();
            }
            return super.read(into, offset, length);
          }
        };
    Run run = run(trickle, out, "thin @needs.txt --latency 20");
    assertThat(run.err()).startsWith("canopy: out of memory");
    assertThat(run.status()).isOne();
  }

  private static InputStream input(String text) {
    return new ByteArrayInputStream(text.getBytes(UTF_8));
  }

  private static OutputStream failing(String cause) {
    return new OutputStream() {
      @Override
      public void write(int unit) throws IOException {
        throw new IOException(cause);
      }
    };
  }

  /** In the command, {@code @} is the folder of examples, and {@code OUT} the file of results. */
  private Run run(InputStream in, OutputStream out, String command) {
    Path outFile = folder.resolve("out");
    String[] words =
        Stream.of(command.split(" ", -1))
            .map(
                word ->
                    word.replace("@", "../../docs/examples/").replace("OUT", outFile.toString()))
            .toArray(String[]::new);
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status = Canopy.run(new Terminal(in, out, err, StatusLine.hidden(), outFile), words);
    return new Run(status, "", err.toString(UTF_8));
  }
}
