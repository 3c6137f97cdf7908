package io.canopy.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
  @Test
  void aTargetIsMetMissedOrNotMeasured(@TempDir Path directory) {
    Report report = new Report(directory, "");
    report.target("speed", "a", 12, Limit.atLeast(12, "x"), "");
    report.target("heap", "b", 901, Limit.atMost(900, "B"), "");
    report.target("load", "c", Quantity.UNMEASURED, Limit.atMost(60, "s"), "");

    assertThat(report.tables())
        .contains("| speed | a | 12 x | at least 12 x | met |")
        .contains("| heap | b | 901 B | at most 900 B | **missed** |")
        .contains("| load | c | none | at most 60 s | **not measured** |");
  }

  @Test
  void whatIsWorkedOutFromSomethingUnmeasuredIsUnmeasured() {
    Quantity six = Quantity.of(6);

    assertThat(six.plus(2).over(Quantity.of(4)).times(3).minus(six)).isEqualTo(Quantity.of(0));
    assertThat(six.over(Quantity.UNMEASURED).in("x")).isEqualTo("left out");
    assertThat(Quantity.UNMEASURED.times(2).minus(six).cell()).isEmpty();
    assertThat(Quantity.of(0).over(Quantity.of(0)).isMeasured()).isFalse();
    assertThat(six.isBelow(Quantity.UNMEASURED)).isTrue();
    assertThat(Quantity.UNMEASURED.isBelow(six)).isFalse();
  }
}
