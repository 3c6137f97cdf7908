package io.canopy.project;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.Named.named;

import io.canopy.bench.bus.LoopbackServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs each Java example of the manual. A comment after a {@code println} is what it prints. */
class JavaExamplesTest {
  private static final String NATS = "nats://127.0.0.1:4222";

  /** The variable hides the class of that name, which leaves the real standard output alone. */
  private static final String PROGRAM =
      """
      import static io.canopy.filter.Condition.attribute;

      import io.canopy.broker.*;
      import io.canopy.filter.*;
      import io.canopy.format.*;
      import io.canopy.nats.*;
      import io.canopy.routing.*;
      import io.canopy.routing.bus.*;
      import io.canopy.routing.thin.*;
      import java.io.*;
      import java.time.*;
      import java.util.*;
      import java.util.concurrent.*;

      public record Example(java.io.PrintStream out) {
        public static void run(java.io.PrintStream out) throws Exception {
          Example System = new Example(out);
          %s
        }
      }
      """;

  @TempDir Path folder;

  static Stream<Named<String>> examples() throws IOException {
    return Manual.pages().stream()
        .flatMap(
            page -> Manual.blocks(page, "java").stream().map(code -> named(page.toString(), code)));
  }

  @ParameterizedTest
  @MethodSource("examples")
  @Timeout(120)
  void anExamplePrintsWhatItsCommentsSay(String example) throws Exception {
    try (LoopbackServer server = example.contains(NATS) ? startOrSkip() : null) {
      compile(server == null ? example : example.replace(NATS, server.url()));

      assertThat(run().lines())
          .as(example)
          .isNotEmpty()
          .containsExactlyElementsOf(Manual.found("println\\(.*\\); // (.*)", example));
    }
  }

  private static LoopbackServer startOrSkip() {
    try {
      return LoopbackServer.start();
    } catch (IOException absent) {
      assertThat(System.getenv("CANOPY_REQUIRE_TOOLS")).as(absent.toString()).isNotEqualTo("1");
      String message = "Skipping the manual's example on NATS: nats-server is not installed";
      System.err.println(message);
      return abort(message);
    }
  }

  private void compile(String example) throws IOException {
    Path source = Files.writeString(folder.resolve("Example.java"), PROGRAM.formatted(example));
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, errors, errors, "-proc:none", source.toString());
    assertThat(status).as(errors.toString(UTF_8)).isZero();
  }

  private String run() throws IOException, ReflectiveOperationException {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
      PrintStream out = new PrintStream(printed, true, UTF_8);
      loader.loadClass("Example").getMethod("run", PrintStream.class).invoke(null, out);
    }
    return printed.toString(UTF_8);
  }
}
