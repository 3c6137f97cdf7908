package io.canopy.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompactMergingTest {
  private static final String DIAGONAL = "a: x = 1 AND y = 1\nb: x = 2 AND y = 2\n";

  @TempDir Path folder;

  @Test
  void mergingIsPerfectByDefaultAndWhatItLeavesKeepsItsName() {
    Run run = Run.of("a: x = 1\nb: x = 2\nc: y = 1 AND z = 1\n", "compact", "-");
    assertThat(run.lines()).containsExactly("c: y = 1 AND z = 1", "merged.1: x IN (1, 2)");
    assertThat(run.err()).doesNotContain("warning");
  }

  @Test
  void aBudgetThatTurnsImperfectMergingOnSaysSo() {
    Run run = Run.of(DIAGONAL, "compact", "-", "--max-filters", 1);
    assertThat(run.lines()).containsExactly("merged.1: x IN (1, 2) AND y IN (1, 2)");
    assertThat(run.err()).contains("cannot meet a budget of 1 filter, so imperfect merging is on");
    assertThat(Run.of(DIAGONAL, "compact", "-", "--max-filters", 1, "--merge", "imperfect").err())
        .doesNotContain("warning");
  }

  @Test
  void aBudgetThatTurnsPerfectMergingOnSaysSo() {
    Run run = Run.of("x = 1\nx = 2\n", "compact", "-", "--merge", "none", "--max-filters", 1);
    assertThat(run.lines()).containsExactly("merged.1: x IN (1, 2)");
    assertThat(run.err()).contains("so perfect merging is on");
  }

  @Test
  void aBudgetThatOnlyMatchAllMeetsSaysSo() {
    Run run = Run.of(DIAGONAL, "compact", "-", "--max-length", 4);
    assertThat(run.lines()).containsExactly("merged.1: TRUE");
    assertThat(run.err()).contains("nothing narrower than match-all", "every event");
    assertThat(run.status()).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--max-filters 0|a budget of 0 filters would lose every event",
        "--max-length 0|no filter fits a budget of 0 characters",
        "--max-length 3|even match-all takes 4",
        "--false-positive-rate 10|such as 0.05 or 5%",
        "--merge perfect --false-positive-rate 5%|only with --merge imperfect",
        "--sample -|standard input can hold only one"
      })
  void impossibleOptionsAreRefusedWithTheirCause(String options, String cause) {
    Run run = Run.of(DIAGONAL, (Object[]) ("compact - " + options).split(" ", -1));
    assertThat(run.err()).contains(cause);
    assertThat(run.out()).isEmpty();
    assertThat(run.status()).isEqualTo(2);
  }

  @Test
  void aRateAloneTurnsImperfectMergingOn() {
    String close =
        "x BETWEEN 0 AND 100 AND y BETWEEN 0 AND 100\nx BETWEEN 1 AND 101 AND y BETWEEN 1 AND 101";
    assertThat(Run.of(close, "compact", "-").lines()).hasSize(2);
    assertThat(Run.of(close, "compact", "-", "--false-positive-rate", "30%").lines()).hasSize(1);
  }

  @Test
  void aNeverWidenAttributeIsNamedOnlyIfTheBudgetForcesItWider() throws IOException {
    Path schema = file("schema.txt", "tenant: string never-widen\nx: int\n");
    String filters = "tenant = 'a' AND x = 1\ntenant = 'b' AND x = 2\n";
    assertThat(Run.of(filters, "compact", "-", "--schema", schema, "--max-filters", 1).err())
        .doesNotContain("never-widen");
    assertThat(Run.of(filters, "compact", "-", "--schema", schema, "--max-length", 8).err())
        .contains("tenant is never-widen, but the budget forced it wider");
  }

  @Test
  void aSampleIsCountedAsWantedLetThroughAndMatchedTwice() throws IOException {
    Path sample = file("sample.csv", "x,y,z\n1,1,0\n1,2,0\n2,2,9\n3,3,0\n");
    Run run =
        Run.of(DIAGONAL + "c: z > 5\n", "compact", "-", "--max-filters", 2, "--sample", sample);
    assertThat(run.err())
        .contains(
            "of 4 sample events: 2 (50.0%) wanted, 3 (75.0%) let through, 1 (25.0%) matched by more");
  }

  @Test
  void aBadSampleEventIsSkippedButAMissingSampleStopsTheCommand() throws IOException {
    Run skipping = Run.of(DIAGONAL, "compact", "-", "--sample", file("s.jsonl", "{}\n{\"x\"}\n"));
    assertThat(skipping.lines()).hasSize(2);
    assertThat(skipping.err()).contains("s.jsonl:2", "1 bad event skipped");
    assertThat(skipping.status()).isOne();
    Run stopped = Run.of(DIAGONAL, "compact", "-", "--sample", folder.resolve("none.jsonl"));
    assertThat(stopped.out()).isEmpty();
    assertThat(stopped.status()).isOne();
  }

  @Test
  void deployedNamesGoToEqualThenCoveringThenCoveredThenOverlappingFilters() throws IOException {
    Path previous =
        file(
            "deployed.txt",
            "same: a = 1\nwider: b > 5\nnarrower: c > 1\nmoved: d BETWEEN 1 AND 5\ngone: e = 1\n");
    Run run =
        Run.of(
            "p: d BETWEEN 3 AND 8\nq: c > 5\nr: b > 1\ns: a = 1\nsame: e = 2\n",
            "compact",
            "-",
            "--previous",
            previous);
    assertThat(run.lines())
        .containsExactly(
            "same: a = 1",
            "wider: b > 1",
            "narrower: c > 5",
            "moved: d BETWEEN 3 AND 8",
            "same.1: e = 2");
    assertThat(run.err()).contains("1 unchanged, 3 replaced, 1 added, 1 removed");
  }

  @Test
  void aCoveringFilterHasABetterClaimToANameThanOneThatOverlaps() throws IOException {
    Path previous = file("deployed.txt", "old: x > 5\n");
    assertThat(Run.of("a: y = 1\nb: x > 1\n", "compact", "-", "--previous", previous).lines())
        .containsExactly("old: x > 1", "a: y = 1");
  }

  @Test
  void aFullBudgetReusesTheNameOfAnUnrelatedFilter() throws IOException {
    Path previous = file("deployed.txt", "slot: x = 1\n");
    assertThat(Run.of("a: x = 2", "compact", "-", "--previous", previous).lines())
        .containsExactly("a: x = 2");
    assertThat(Run.of("a: x = 2", "compact", "-", "--previous", previous, "--max-filters", 1).out())
        .isEqualTo("slot: x = 2\n");
  }

  @Test
  void aBadPreviousFileIsNamedWithItsLine() throws IOException {
    Run run = Run.of(DIAGONAL, "compact", "-", "--previous", file("old.txt", "a: x = 1\nb: x =\n"));
    assertThat(run.err()).contains("old.txt:2:");
    assertThat(run.out()).isEmpty();
    assertThat(run.status()).isOne();
  }

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }
}
