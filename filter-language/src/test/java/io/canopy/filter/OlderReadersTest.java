package io.canopy.filter;

import static org.assertj.core.api.Assertions.assertThat;

import io.canopy.filter.internal.OlderReaders;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class OlderReadersTest {
  @Provide
  Arbitrary<World> worlds() {
    return World.any();
  }

  @Property(seed = "901", tries = 300)
  void whatIsPrintedForThemHasNothingNewAndLosesNothing(@ForAll("worlds") World world) {
    for (Filter filter : world.filters()) {
      String text = OlderReaders.print(filter);
      Filter theirs = Filter.parse(text);

      Often.holds("it had to be widened", 8, !theirs.equals(filter));
      assertThat(text.replaceAll("'[^']*'", ""))
          .doesNotContain("REGEXP", "TOPIC", "SUBJECT", "DISTANCE", "INSIDE");
      assertThat(world.notifications())
          .as("%s", filter)
          .allMatch(event -> theirs.matches(event) || !filter.matches(event));
      assertThat(OlderReaders.parse(text))
          .isEqualTo(theirs.conjunctions().isEmpty() ? theirs : filter);
    }
  }

  @Test
  void filtersThatWidenAlikeStayApart() {
    Filter a = Filter.parse("x REGEXP '\\d'");
    Filter b = Filter.parse("x REGEXP '\\w'");

    assertThat(OlderReaders.widened(a)).isEqualTo(OlderReaders.widened(b));
    assertThat(Filter.parse(OlderReaders.print(a)))
        .isNotEqualTo(Filter.parse(OlderReaders.print(b)));
  }
}
