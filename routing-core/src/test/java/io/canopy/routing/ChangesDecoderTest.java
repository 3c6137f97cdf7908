package io.canopy.routing;

import static io.canopy.routing.Examples.filters;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ChangesDecoderTest {
  /** Every code of version 1, and every step of an edit. */
  private static final List<Changes> HISTORY =
      List.of(
          Changes.of(filters("user IN ('u1', 'u3') AND zone = 'the far north'"), Set.of()),
          Changes.of(
              filters("user IN ('u1', 'u2', 'u3') AND zone = 'the far north'"),
              filters("user IN ('u1', 'u3') AND zone = 'the far north'")),
          new Changes(
              filters(
                  "a = TRUE AND b > -2.5 AND c <= 1e300 AND d IS NULL AND e IS MISSING",
                  "a LIKE '%é' AND b ILIKE 'X%' AND c ILIKE '%🌲' AND NOT (d = 7)",
                  "a LIKE 'a_%b' AND b NOT ILIKE '%c%' OR c <<= '10.0.0.0/8' OR c = FALSE",
                  "a <<= '2001:db8::1' AND t < TIMESTAMP '2024-01-02T03:04:05.6Z'",
                  "a + 1 - b = c * d / e % 2 AND NOT (a <> b) AND a < c AND a <= d AND a > e",
                  "EXISTS (a >= b AND (c = 1 OR d = 1)) AND NOT EXISTS (e = 1)"),
              filters("never = 'sent'"),
              filters("TRUE", "FALSE"),
              Set.of()),
          Changes.NONE,
          new Changes(
              filters("zone = 'the far north'", "user IN ('u1', 'u2', 'u3') AND x = 1"),
              filters("user IN ('u1', 'u2', 'u3') AND zone = 'the far north'"),
              filters("FALSE"),
              filters("TRUE")),
          Changes.of(
              Set.of(), filters("EXISTS (a >= b AND (c = 1 OR d = 1)) AND NOT EXISTS (e = 1)")));

  /** The history as version 1 has it. Routers of other releases send these bytes: never edit. */
  private static final List<String> VERSION_1 =
      List.of(
          "c1006927089c022804757365720375310a330028047a6f6e65070774686520666172206e6f727468"
              + "0000",
          "c101a47a01510a0d32",
          "c102e6fa9a02037428056e657665720573656e7400009c0218016102002001628231800020016340"
              + "917e37e43c8800759c00130164001101650000940230016142e901c9003801624278c90040016343"
              + "bcb003b2be03d100240164010e0000ac0218016301000048016341080a41080b0000580161046300"
              + "0164020060016203016501010000d40348016142800120010db8000000000000000000000001427f"
              + "20010db8000000000000000000000002005001744041caf49bd90c808c8d9e0200009c0405000907"
              + "01610108020102020701620009070163030701640407016505080201040006010701610701620502"
              + "07016107016305030701610701640504070161070165008c02030105050701610701620220016301"
              + "0200200164010200000004200165010200000c0004",
          "c103757900",
          "c104be23b20100e20105ca04713c200178010200000008",
          "c105c8580200");

  /** The snapshot after its first two messages. */
  private static final String SNAPSHOT_1 =
      "c1ff2fd002c048a47a08ac022804757365720375310a320a330028047a6f6e65070774686520666172206e6f7274680000";

  private final ChangesDecoder decoder = new ChangesDecoder();

  private static byte[] message(int index) {
    return HexFormat.of().parseHex(VERSION_1.get(index));
  }

  private void assertRefused(byte[] message, String cause) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> decoder.decode(message))
        .withMessageContaining(cause);
  }

  private void assertTakesFrom(int first) {
    for (int i = first; i < HISTORY.size(); i++) {
      assertThat(decoder.decode(message(i))).isEqualTo(HISTORY.get(i));
    }
  }

  @Test
  void theStoredBytesOfVersionOneAreRead() {
    assertTakesFrom(0);
  }

  @Test
  void theStoredSnapshotOfVersionOneBringsANewDecoderInStep() {
    byte[] snapshot = HexFormat.of().parseHex(SNAPSHOT_1);
    assertThat(decoder.decode(snapshot).added()).isEqualTo(HISTORY.get(1).added());
    assertRefused(snapshot, "only a new decoder takes a snapshot");
    assertTakesFrom(2);
  }

  @Test
  void aMessageThatIsCutLongerOrChangedAnywhereIsRefusedAndChangesNothing() {
    for (int i = 0; i < HISTORY.size(); i++) {
      byte[] right = message(i);
      for (int at = 0; at < right.length; at++) {
        assertRefused(Arrays.copyOf(right, at), "the message is cut short");
        for (int bit = 0; bit < Byte.SIZE; bit++) {
          byte[] damaged = right.clone();
          damaged[at] ^= (byte) (1 << bit);
          assertRefused(damaged, "message");
        }
      }
      assertRefused(Arrays.copyOf(right, right.length + 1), "has bytes after its end");
      assertThat(decoder.decode(right)).isEqualTo(HISTORY.get(i));
    }
  }

  @Test
  void foreignBytesAndALaterVersionAreRefusedByName() {
    byte[] later = message(0);
    later[0]++;

    assertRefused("+x = 1\n".getBytes(UTF_8), "is foreign");
    assertRefused(later, "is of version 2, and this release reads 1");
    assertTakesFrom(0);
  }

  @Test
  void aMessageThatIsEarlyRepeatedOrOfAnotherLinkIsRefused() {
    ChangesEncoder other = new ChangesEncoder();
    other.encode(Changes.of(filters("x = 1"), Set.of()));

    assertRefused(message(1), "out of order: it has number 1, and 0 is next");
    decoder.decode(message(0));
    assertRefused(message(0), "out of order: it has number 0, and 1 is next");
    assertRefused(other.encode(Changes.of(Set.of(), filters("x = 1"))), "of another link");
    assertTakesFrom(1);
  }

  @Test
  void aGapIsNoticedThoughTheNumbersHaveComeRound() {
    ChangesEncoder encoder = new ChangesEncoder();
    for (int lost = 0; lost < 255; lost++) {
      encoder.encode(Changes.NONE);
    }
    assertRefused(encoder.encode(Changes.NONE), "out of order");
  }
}
