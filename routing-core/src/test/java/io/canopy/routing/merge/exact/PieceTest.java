package io.canopy.routing.merge.exact;

import static org.assertj.core.api.Assertions.assertThat;

import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PieceTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          x = 1                   | x = 2                   | x IN (1, 2)                   | true
          x = 1 AND y IN (1, 2)   | x = 2 AND y IN (1, 2)   | x IN (1, 2) AND y IN (1, 2)   | true
          x BETWEEN 0 AND 5       | x BETWEEN 5 AND 9       | x BETWEEN 0 AND 9             | false
          x < 5 AND y IN (1, 2)   | x = 5 AND y IN (1, 2)   | x <= 5 AND y IN (1, 2)        | false
          x IN (1, 2)             | x IN (2, 3)             | x IN (1, 2, 3)                | false
          """)
  void aMergerIsAPlainListIfItKeepsEveryTermOfItsParts(
      String one, String other, String merged, boolean plain) {
    Piece merger = new Piece(parse(merged), List.of(input(one), input(other)), 0);

    assertThat(merger.isPlainList()).isEqualTo(plain);
  }

  private static Piece input(String selector) {
    return new Piece(parse(selector), List.of(), 0);
  }

  private static Conjunction parse(String selector) {
    return (Conjunction) Filter.parse(selector);
  }
}
