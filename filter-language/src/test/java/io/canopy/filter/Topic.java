package io.canopy.filter;

import java.time.Instant;
import java.util.List;
import java.util.Map;

/** A few literals for one way to look at a value, and values that lie on and around them. */
enum Topic {
  NUMBERS(List.of(-1L, 0L, 1L, 2.0, 2.5, 3L), List.of(-2L, -0.0, 1L, 1.5, 2L, 2.5, 3.0, 4L)),
  LARGE_NUMBERS(
      List.of(0x1p53, (1L << 53) + 1, Long.MAX_VALUE, Long.MIN_VALUE, 0x1p63, 1e300, 1e-9),
      List.of(1L << 53, (1L << 53) + 1, 0x1p53 + 2, Long.MAX_VALUE, Long.MIN_VALUE, 0x1p63, 1e300)),
  TEXTS(
      List.of("", "a", "ab", "b", "ba", "1", "10.0.0.1", "true"),
      List.of("", "a", "A", "aa", "ab", "aB", "abc", "b", "ba", "bab", "c", "1")),
  ODD_TEXTS(Odd.TEXTS, Odd.TEXTS),
  PREFIXES(List.of("%", "a%", "ab%", "b%", "a", "1%"), TEXTS.values),
  SUFFIXES(List.of("%", "%a", "%b", "%ab", "%ba", "%1"), TEXTS.values),
  PATTERNS(List.of("%a%", "%ab%", "%b%", "a%b", "_", "_b%", "%a_", "%ab%c"), TEXTS.values),
  CASELESS(List.of("A", "ab", "", "A%", "aB%", "%B", "%Ab", "%A%", "%aB%", "a_"), TEXTS.values),
  ODD_PATTERNS(
      List.of(
          "ß%",
          "%SS",
          "ẞ",
          "%ς",
          "Σ%",
          "🌲%",
          "%🌲",
          "_",
          "\\%%",
          "%\\_",
          "!\\%_",
          "a\0%",
          "%\0",
          "\uffff%",
          Odd.LAST + "%",
          "%'%"),
      Odd.TEXTS),
  REGEXPS(
      List.of("a", "^a", "^(a|b)$", "a+b", "(?i)ab", "^a|b$", "b\\b", "^[ab]*$", "\\d", "a.c|ba"),
      TEXTS.values),
  MQTT(
      List.of("#", "+", "a/#", "a/+", "+/b", "a/b", "a/+/#", "+/+", "/#", "$a/#", "$a/+", "a/b/+"),
      List.of("", "a", "b", "a/", "/", "a/b", "b/b", "a/b/c", "a//c", "$a", "$a/b", "a.b")),
  NATS(
      List.of(">", "*", "a.>", "a.*", "*.b", "a.b", "a.*.>", "*.*", "a*.>", "a.b.*"),
      List.of("", "a", "a.", "a.b", "b.b", "a.b.c", "a..c", "$a.b", "a*.b", "a/b")),
  /** The literals are metres. */
  PLACES(
      List.of(0L, 1000L, 120_000L, 200_000L, 3e7),
      List.of(0L, 0.5, 1L, 2L, 89.5, 90L, 179.5, -180L, 200L)),
  NETWORKS(
      List.of(
          "0.0.0.0/0",
          "10.0.0.0/8",
          "10.0.0.0/9",
          "10.128.0.0/9",
          "10.0.0.0/31",
          "10.0.0.1",
          "255.255.255.255",
          "::/0",
          "2001:db8::/32",
          "2001:db8::/65",
          "2001:db8::1"),
      List.of(
          "0.0.0.0/0",
          "10.0.0.0/7",
          "10.9.9.9/8",
          "10.0.0.0/9",
          "10.0.0.0",
          "10.0.0.1",
          "10.200.0.1",
          "255.255.255.255",
          "::/0",
          "2001:DB8::/64",
          "2001:db8:0::1",
          "a00::1")),
  MOMENTS(
      List.of(Odd.MIDNIGHT, Odd.MIDNIGHT.plusMillis(500), Odd.MIDNIGHT.plusSeconds(1800)),
      Odd.TIMES.keySet().stream().sorted().toList()),
  BOOLEANS(List.of(true, false), List.of(true, false));

  /** Each text of any topic that is a time. */
  static final Map<String, Instant> TIMES = Odd.TIMES;

  @SuppressWarnings("ImmutableEnumChecker") // Unmodifiable lists of values.
  final List<?> literals;

  @SuppressWarnings("ImmutableEnumChecker")
  final List<?> values;

  Topic(List<?> literals, List<?> values) {
    this.literals = literals;
    this.values = values;
  }

  private static final class Odd {
    static final String LAST = Character.toString(Character.MAX_CODE_POINT);
    static final List<String> TEXTS =
        List.of(
            "a",
            "a\0",
            "a\0b",
            "\0",
            "a\nb",
            "it's",
            "ß",
            "ss",
            "ẞ",
            "ΟΣ",
            "σο",
            "🌲",
            "a🌲",
            "\uffff",
            "\uffffa",
            LAST,
            LAST + "a",
            "%_",
            "!%\\");
    static final Instant MIDNIGHT = Instant.parse("2024-03-01T00:00:00Z");
    static final Map<String, Instant> TIMES =
        Map.of(
            "2024/02/29 23:59", MIDNIGHT.minusSeconds(60),
            "2024-03-01", MIDNIGHT,
            "2024-03-01T01:00:00+01:00", MIDNIGHT,
            "2024-03-01T00:00:00.5Z", MIDNIGHT.plusMillis(500),
            "2024-02-29T23:30:00-01:00", MIDNIGHT.plusSeconds(1800),
            "20240302T000000Z", MIDNIGHT.plusSeconds(86_400));
  }
}
