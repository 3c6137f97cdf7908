package io.canopy.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SimulateCommandTest {
  @ParameterizedTest
  @ValueSource(strings = {"poset", "forest", "balanced-forest", "non-redundant-forest"})
  void everyPublicationPrintsItsClientsByNameAndItsHops(String structure) {
    String script =
        """
        link A B
        link B C
        subscribe zoe@B: x > 1
        subscribe al"ice@C: x > 5
        publish A: {"x": 9}
        unsubscribe zoe@B: x > 1
        publish A: {"x": 2}
        unlink B C
        publish A: {"x": 9}
        """;
    assertThat(Run.of(script, "simulate", "-", "--structure", structure).lines())
        .containsExactly(
            "{\"event\":1,\"matches\":[\"al\\\"ice\",\"zoe\"],\"hops\":2}",
            "{\"event\":2,\"matches\":[],\"hops\":0}",
            "{\"event\":3,\"matches\":[],\"hops\":0}");
  }

  @Test
  void anAdvertisementAnywhereGovernsTheWholeScript() {
    String script =
        """
        link A B
        subscribe sam@B: x = 1
        publish A: {"x": 1}
        advertise feed@A: x > 0
        publish A: {"x": 1}
        unadvertise feed@A: x > 0
        publish A: {"x": 1}
        """;
    assertThat(Run.of(script, "simulate", "-").lines())
        .map(line -> line.contains("sam"))
        .containsExactly(false, true, false);
  }

  @Test
  void theSummaryCountsTheHopsThatAnImperfectMergerWasted() {
    String script =
        """
        link A B
        subscribe a@B: x BETWEEN 0 AND 100 AND y BETWEEN 0 AND 100
        subscribe b@B: x BETWEEN 1 AND 101 AND y BETWEEN 1 AND 101
        publish A: {"x": 0, "y": 101}
        """;
    assertThat(Run.of(script, "simulate", "-", "--merge", "imperfect").err())
        .contains("1 forwarded", "2 control messages", "1 hop, 1 false-positive hop");
    assertThat(Run.of(script, "simulate", "-", "--false-positive-rate", "0").err())
        .contains("2 forwarded", "0 hops, 0 false-positive hops");
  }

  @Test
  void theSummaryGivesTheEncodedBytesBesideThoseOfTheText() {
    String script = "link A B\nsubscribe a@B: user = 'u1'\nsubscribe b@B: user = 'u2'\n";
    assertThat(Run.of(script, "simulate", "-", "--merge", "perfect").err())
        .contains("2 control messages of 42 bytes as text, 26 encoded");
  }

  @Test
  void everyBadLineIsNamedAndNothingRuns() {
    String script =
        """
        link A B
        publish A: {"x": 1}
        link B C
        link C A
        subscribe bob@A: x == 1
        subscribe bob: x = 1
        publish A: {"x": }
        send A
        link A A
        """;
    Run run = Run.of(script, "simulate", "-");
    assertThat(run.err())
        .contains(
            ":4: error: a link from C to A would close a cycle",
            ":5:20: error: '==' is not an operator",
            ":6: error: write this step as 'subscribe CLIENT@ROUTER: SELECTOR'",
            ":7:18: error:",
            ":8: error: 'send' is no step",
            ":9: error: A cannot be linked to itself",
            "stopped by 6 bad lines");
    assertThat(run.out()).isEmpty();
    assertThat(run.status()).isOne();
  }

  @Test
  void aLinkClosesNoCycleOnceAnotherHasGone() {
    String script = "\uFEFF# a ring\r\nlink A B\r\n\r\nlink B C\r\nunlink A B\r\nlink C A\r\n";
    assertThat(Run.of(script, "simulate", "-").status()).isZero();
  }

  @Test
  void bytesThatAreNoUtf8NameTheirLine(@TempDir Path folder) throws IOException {
    Path script = Files.writeString(folder.resolve("s.txt"), "link A B\nlink B Ä\n", ISO_8859_1);
    assertThat(Run.of("", "simulate", script).err()).contains(":2: error: the text is not UTF-8");
  }
}
