package io.canopy.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.canopy.format.file.Setting;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SettingFlagsTest {
  @ParameterizedTest
  @EnumSource(Setting.class)
  void everySettingInAMessageIsAnOptionOfCompact(Setting setting) {
    assertThat(Run.of("", "compact", "--help").out()).containsPattern(" " + setting + "[= ]");
  }

  @Test
  void aValueIsSpelledAsTheOptionTakesIt() {
    Run run = Run.of("a\n01/02/2024\n", "explain", "a > DATE '2000-01-01'", "-", "--format=csv");
    assertThat(run.err()).contains("settle it with --dates day-first or --dates month-first");
    assertThat(Run.of("<Big_One/>", "explain", "a > 1", "-", "--format=xml").err())
        .contains("write --records Big_One");
  }
}
