package io.canopy.format;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/**
 * A real PostgreSQL, which listens only on a socket in its own folder. Without the programs, a test
 * that starts one is skipped.
 */
final class Postgres implements AutoCloseable {
  private static final Path INSTALLED = Path.of("/usr/lib/postgresql");

  private final Path programs;
  private final Path home;

  Postgres() throws IOException, InterruptedException {
    Optional<Path> newest = Optional.empty();
    if (Files.isDirectory(INSTALLED)) {
      try (Stream<Path> versions = Files.list(INSTALLED)) {
        newest =
            versions
                .map(each -> each.resolve("bin"))
                .filter(each -> Files.exists(each.resolve("initdb")))
                .max(Path::compareTo);
      }
    }
    if (newest.isEmpty()) {
      assertThat(System.getenv("CANOPY_REQUIRE_TOOLS"))
          .as("postgresql is not installed")
          .isNotEqualTo("1");
      Assumptions.abort("Skipping the tests on PostgreSQL: postgresql is not installed");
    }
    programs = newest.orElseThrow();
    home = Files.createTempDirectory("postgres");
    Files.setPosixFilePermissions(home, PosixFilePermissions.fromString("rwxrwxrwx"));
    run(
        "",
        "initdb",
        "-D",
        "data",
        "-U",
        "test",
        "-E",
        "UTF8",
        "--locale=C.UTF-8",
        "-A",
        "trust",
        "--no-sync");
    String options =
        "-k %s -c listen_addresses='' -c fsync=off -c wal_level=logical -c timezone=America/New_York"
            .formatted(home);
    run("", "pg_ctl", "-D", "data", "-l", "log", "-w", "-o", options, "start");
  }

  /** Runs a script, and returns the lines of its results and its errors. */
  List<String> sql(String script) throws IOException, InterruptedException {
    return run(
        script,
        "psql",
        "-X",
        "-h",
        home.toString(),
        "-U",
        "test",
        "-At",
        "-q",
        "-v",
        "VERBOSITY=terse",
        "dbname=postgres client_encoding=UTF8");
  }

  private List<String> run(String input, String program, String... arguments)
      throws IOException, InterruptedException {
    // The server refuses to run as root.
    List<String> command =
        new ArrayList<>(
            System.getProperty("user.name").equals("root")
                ? List.of("runuser", "-u", "nobody", "--")
                : List.of());
    command.add(programs.resolve(program).toString());
    command.addAll(List.of(arguments));
    Path script = Files.writeString(home.resolve("script"), input);
    Process process =
        new ProcessBuilder(command)
            .directory(home.toFile())
            .redirectInput(script.toFile())
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output.lines().toList();
  }

  @Override
  public void close() throws IOException {
    try {
      run("", "pg_ctl", "-D", "data", "-m", "immediate", "-w", "stop");
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
    MoreFiles.deleteRecursively(home, RecursiveDeleteOption.ALLOW_INSECURE);
  }
}
