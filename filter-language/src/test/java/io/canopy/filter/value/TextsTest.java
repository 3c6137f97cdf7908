package io.canopy.filter.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TextsTest {
  @Test
  void everyFoldedCharacterCanBeWrittenSoThatItFoldsToItself() {
    assertThat(
            IntStream.rangeClosed(0, 0x1FFFF)
                .mapToObj(point -> Texts.fold(Character.toString(point)))
                .filter(folded -> !Texts.fold(Texts.unfold(folded)).equals(folded)))
        .isEmpty();
  }

  @Test
  void aLongTextFoldsAsItsCharactersDo() {
    String word = "aß𐐀İ";
    assertThat(Texts.fold(word.repeat(500)))
        .isEqualTo(word.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT).repeat(500));
  }

  @Test
  void theTextPastAPrefixSkipsSurrogatesAndCarries() {
    String last = Character.toString(Character.MAX_CODE_POINT);
    assertThat(Texts.firstPast("a\ud7ff")).isEqualTo("a\ue000");
    assertThat(Texts.firstPast("a" + last)).isEqualTo("b");
    assertThat(Texts.firstPast(last)).isNull();
  }

  @Test
  void aTextIsWellFormedJustIfItCanBeEncoded() {
    List<String> units = List.of("", "a", "\uD83C", "\uDF33");
    for (List<String> picked : Lists.cartesianProduct(Collections.nCopies(4, units))) {
      String text = String.join("", picked);
      assertThat(Texts.isWellFormed(text)).isEqualTo(UTF_8.newEncoder().canEncode(text));
    }
  }
}
