package io.canopy.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeployableRulesTest {
  @TempDir Path folder;

  private static String rules(int count, String condition) {
    return IntStream.range(0, count)
        .mapToObj(
            i ->
                "{\"name\": \"r%s\", \"pattern\": %s}\n"
                    .formatted(i, condition.replace("#", "" + i)))
        .collect(joining());
  }

  @Test
  void wildcardsAreMergedNoFurtherThanABusTakes() {
    String rules =
        Stream.of("Ash", "Birch", "Cedar", "Elm", "Fir", "Oak")
            .map(
                "{\"pattern\": {\"detail\": {\"arn\": [{\"wildcard\": \"*:wood/%s/*\"}]}}}\n"
                    ::formatted)
            .collect(joining());
    Run run = Run.of(rules, "compact", "-", "--to", "pattern", "--max-filters", 2);
    assertThat(run.lines()).hasSize(2).allMatch(line -> line.split("wildcard", -1).length == 4);
    assertThat(run.err()).doesNotContain("warning");
  }

  @ParameterizedTest
  @ValueSource(ints = {40, 90})
  void noMoreThanThirtyRulesHaveWildcards(int count) {
    String rules =
        rules(count, "{\"source\": [\"s#\"], \"detail\": {\"key\": [{\"wildcard\": \"a#*b\"}]}}");
    Run run = Run.of(rules, "compact", "-", "--to", "pattern");
    assertThat(run.lines())
        .filteredOn(line -> line.contains("wildcard"))
        .hasSizeLessThanOrEqualTo(30);
    assertThat(run.out().split("wildcard", -1)).as("none is widened").hasSize(count + 1);
  }

  @Test
  void networksOfPatternsGainNoWildcard() {
    String rules =
        rules(40, "{\"source\": [\"s#\"], \"detail\": {\"ip\": [{\"cidr\": \"10.#.16.0/20\"}]}}");
    Run run = Run.of(rules, "compact", "-", "--to", "pattern");
    assertThat(run.lines()).hasSize(40).noneMatch(line -> line.contains("wildcard"));
  }

  @Test
  void namesOutsideTheEnvelopeAreWarnedOfAndPutUnderDetail() throws IOException {
    String filter = "paid: state = 'paid'";
    assertThat(Run.of(filter, "compact", "-", "--to", "pattern").err()).contains("--under detail");
    Run first = Run.of(filter, "compact", "-", "--to", "pattern", "--under", "detail");
    assertThat(first.lines())
        .containsExactly("{\"name\":\"paid\",\"pattern\":{\"detail\":{\"state\":[\"paid\"]}}}");
    assertThat(first.err()).doesNotContain("warning");

    Path deployed = Files.writeString(folder.resolve("deployed.jsonl"), first.out());
    Run second =
        Run.of(
            "renamed: state = 'paid'",
            "compact",
            "-",
            "--to",
            "pattern",
            "--under",
            "detail",
            "--previous",
            deployed);
    assertThat(second.out()).isEqualTo(first.out());
  }

  @Test
  void theEventsThatNoFilterWantsArePrinted() throws IOException {
    Path filters = Files.writeString(folder.resolve("filters.txt"), "x = 1");
    Run run = Run.of("{\"x\": 1}\n{\"x\": 2}\n{}\n", "route", "--output", "unmatched", filters);
    assertThat(run.lines()).containsExactly("{\"x\": 2}", "{}");
  }
}
