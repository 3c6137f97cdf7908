package io.canopy.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BenchmarkCommandTest {
  @TempDir Path directory;
  private final StringWriter output = new StringWriter();

  @Test
  void theQuickEditionJudgesEveryKindOfTarget() throws IOException {
    assertThat(run("--workloads=geo")).isZero();

    assertThat(Files.readString(directory.resolve("report.md")))
        .contains(
            "against the faster peer", "Heap for each", "Parse and add", "Remove", "naive scan")
        .contains(
            "two threads", "99.9th", "ten times", "perfect merging", "Route", "Parse and subscribe")
        .contains("Deletions are problematic")
        .doesNotContain("not measured", "Left out");
    assertThat(directory.resolve("matching.png")).isNotEmptyFile();
    assertThat(Files.readString(directory.resolve("matching.csv"))).contains("Event Ruler,geo,");
  }

  @Test
  void aPeerThatCannotRunAUsersFilesIsSaidToBeLeftOut() throws IOException {
    Path filters = Files.writeString(directory.resolve("filters.txt"), "big: size > 3\n");
    Path events = Files.writeString(directory.resolve("events.jsonl"), "{\"size\": [1, 5]}\n");

    assertThat(run("--filters=" + filters, "--events=" + events)).isZero();

    assertThat(output.toString())
        .contains("contender=RULER | does not read selectors")
        .contains("contender=ARTEMIS | answers event 1 differently: big")
        .contains("| Match from text, against the naive scan | own |")
        .contains("| Match from text, over parsing alone | own |");
  }

  @Test
  void theReportLeadsWithTheParsingAndTheYardsticks() {
    assertThat(run("--sections=matching", "--workloads=dense")).isZero();

    assertThat(output.toString())
        .containsSubsequence(
            "Canopy over parsing", "| dense | 200 |", "## Targets", "over plain bitmaps | dense")
        .doesNotContain("not measured", "Artemis");
  }

  @Test
  void shapesAreJudgedByHowTheyGrow() {
    assertThat(run("--sections=shapes", "--workloads=equality,six-groups,list-of-1000")).isZero();

    assertThat(output.toString())
        .contains("| Match with ten times the filters | equality |")
        .contains("| Table change with ten times the filters | equality |")
        .contains("| Heap for each filter | six-groups |", "ten times the list")
        .containsPattern("\\| equality( \\| [\\d.,]+){4} \\|")
        .doesNotContain("not measured", "two-tags");
  }

  @Test
  void anUnknownWorkloadIsRefusedBeforeAnythingRuns() {
    assertThat(run("--workloads=goe")).isEqualTo(2);
    assertThat(output.toString()).startsWith("benchmark: there is no workload 'goe'");
  }

  private int run(String... arguments) {
    Stream<String> tiny =
        Stream.of("--forks=0", "--seconds=0.005", "--scale=0.0001", "--out=" + directory);
    return BenchmarkCommand.run(
        new PrintWriter(output, true),
        Stream.concat(tiny, Stream.of(arguments)).toArray(String[]::new));
  }
}
