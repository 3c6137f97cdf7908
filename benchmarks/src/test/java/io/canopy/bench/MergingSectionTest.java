package io.canopy.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MergingSectionTest {
  @TempDir Path directory;

  @Test
  void aSmallRunOnOneWorkloadReportsEveryKindAndJudgesEveryTarget() throws IOException {
    String report = report("--workloads=tenants");

    List<List<String>> rows =
        report
            .lines()
            .filter(line -> line.startsWith("| tenants |"))
            .map(Splitter.on(" | ")::splitToList)
            .toList();
    assertThat(rows)
        .extracting(row -> row.get(1))
        .containsExactly(
            "none",
            "perfect",
            "a rate of 0.1",
            "20 filters",
            "20 filters, learning",
            "6 filters of 2,048 characters",
            "6 filters of 2,048 characters, learning");
    assertThat(rows.subList(0, 2))
        .allSatisfy(exact -> assertThat(exact.get(3)).isEqualTo(exact.get(4)));
    assertThat(rows.subList(3, 5))
        .allSatisfy(row -> assertThat(Integer.parseInt(row.get(2))).isBetween(1, 20));
    assertThat(rows.subList(5, 7))
        .allSatisfy(row -> assertThat(Integer.parseInt(row.get(2))).isBetween(1, 6));
    assertThat(report.lines().filter(line -> line.startsWith("| Merging, ")))
        .hasSize(15)
        .allMatch(line -> line.contains("| at most "));
    assertThat(report)
        .contains("50 neighbours", "| at one end |", "| spread over all five |")
        .doesNotContain("not measured", "Left out", "| geo |");
  }

  @Test
  void filesTooShortToChurnAreSaidToBeLeftOut() throws IOException {
    Path filters = Files.writeString(directory.resolve("filters.txt"), "big: size > 3\n");
    Path events = Files.writeString(directory.resolve("events.jsonl"), "{\"size\": 5}\n");

    assertThat(report("--filters=" + filters, "--events=" + events))
        .contains("| merging, own | needs two filters and two events |");
  }

  private String report(String... arguments) throws IOException {
    Stream<String> small = Stream.of("--sections=merging", "--scale=0.02", "--out=" + directory);
    String[] all = Stream.concat(small, Stream.of(arguments)).toArray(String[]::new);
    assertThat(BenchmarkCommand.run(new PrintWriter(new StringWriter()), all)).isZero();
    return Files.readString(directory.resolve("report.md"));
  }
}
