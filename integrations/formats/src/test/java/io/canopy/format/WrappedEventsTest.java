package io.canopy.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WrappedEventsTest {
  private static List<Notification> read(EventFiles files, String name, byte[] content)
      throws IOException {
    List<Notification> events = new ArrayList<>();
    try (EventReader reader = files.open(new ByteArrayInputStream(content), name)) {
      for (Notification event = reader.next(); event != null; event = reader.next()) {
        events.add(event);
      }
    }
    return events;
  }

  private static List<Notification> read(EventFiles files, String name, String text)
      throws IOException {
    return read(files, name, text.replace('`', '"').getBytes(UTF_8));
  }

  private static List<String> warnings(String selector, String name, String text)
      throws IOException {
    List<Filter> filters = List.of(Filter.parse(selector));
    EventAudit audit = new EventAudit(filters);
    List<String> warnings = new ArrayList<>();
    EventFiles files =
        new EventFiles()
            .selecting(filters.get(0).attributes())
            .expecting(filters)
            .onWarning(doubt -> warnings.add(doubt.reason()));
    try (EventReader reader =
        files.open(new ByteArrayInputStream(text.replace('`', '"').getBytes(UTF_8)), name)) {
      for (Notification event = reader.next(); event != null; event = reader.next()) {
        audit.observe(event, name, reader);
      }
    }
    warnings.addAll(audit.warnings());
    return warnings;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{`r`: {`d`: `{\\`a\\`: 1}`}}",
        "{`r.d`: `eyJhIjogMX0=`}",
        "{`r`: [{`d`: `[x`}, {`d`: `eyJhIjogMX0`}]}",
        "{`r`: {`d`: {`a`: 1}}}",
        "{`r`: {`d`: ` [{\\`a\\`: 2}, {\\`a\\`: 1}]`}}"
      })
  void jsonIsFoundInTextAndInBase64(String event) throws IOException {
    EventFiles files = new EventFiles().selecting(Set.of("r.d.a")).unwrap("r.d");
    assertThat(read(files, "e", event).get(0).values("r.d.a")).contains(1L);
  }

  @Test
  void oneWrapperMayLieInAnotherAndPlainTextStays() throws IOException {
    List<Notification> events =
        read(
            new EventFiles().unwrap("body").unwrap("body.m"),
            "e",
            "{`body`: `{\\`m\\`: \\`eyJhIjogMX0=\\`}`} {`body`: `[INFO] up`}");

    assertThat(events.get(0).values("body.m.a")).containsExactly(1L);
    assertThat(events.get(1).values("body")).containsExactly("[INFO] up");
  }

  @Test
  void brokenJsonInAWrapperMakesABadEvent() {
    assertThatThrownBy(
            () -> read(new EventFiles().unwrap("body"), "e", "{}\n{`body`: `{\\`a\\`: `}"))
        .isInstanceOf(EventException.class)
        .hasMessageContainingAll("line 2", "that body holds");
  }

  @Test
  void theAttributesOfSnsAreReadByTheirTypes() throws IOException {
    String message =
        """
        {`TopicArn`: `t`, `Message`: `m`, `MessageAttributes`: {
          `n`: {`Type`: `Number`, `Value`: `1.5`}, `s`: {`Type`: `String`, `Value`: `12`},
          `l`: {`Type`: `String.Array`, `Value`: `[1, true]`}, `b`: {`Type`: `Binary`, `Value`: `AA==`}}}
        """;
    EventFiles files = new EventFiles().format(EventFiles.Format.SNS);
    Notification expected = Notification.of(Map.of("n", 1.5, "s", "12", "l", List.of(1, true)));

    assertThat(read(files, "e", message + "{`Sns`: " + message + "}"))
        .containsExactly(expected, expected);
    assertThatThrownBy(() -> read(files, "e", message.replace("1.5", "many")))
        .hasMessageContaining("n is a Number");
    assertThatThrownBy(() -> read(files, "e", "{`Records`: []}")).hasMessageContaining("records");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"1,x\n", "#Version: 1\n\n#Fields: \"a\n1\tx\n", "A;B\n1;x\nA;B\n", "\n,\n1|x"})
  void columnsNameATableThatHasNoHeader(String table) throws IOException {
    assertThat(read(new EventFiles().columns(List.of("a", "b")), "-", table))
        .singleElement()
        .matches(Filter.parse("a = 1 AND b = 'x'")::matches);
  }

  @Test
  void aTitleAboveNamedColumnsIsNoRowAndChoosesNoSeparator() throws IOException {
    assertThat(read(new EventFiles().columns(List.of("a", "b", "c")), "t.csv", "Sales\n\n1;x;2\n"))
        .singleElement()
        .matches(Filter.parse("a = 1 AND c = 2")::matches);
  }

  @Test
  void gzipIsUnpackedWhenAskedAndNamedWhenNot() throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
      out.write("a\n1\n".getBytes(UTF_8));
    }

    assertThat(read(new EventFiles().gzip(true), "e.csv", packed.toByteArray())).hasSize(1);
    for (String name : List.of("e", "e.csv", "e.xml")) {
      assertThatThrownBy(() -> read(new EventFiles(), name, packed.toByteArray()))
          .hasMessageContaining("this is gzip");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          body.a = 1          | e     | {`body`: `{\\`a\\`: 1}`}                                    | unwrap("body")
          a = 1               | e     | {`body`: `eyJhIjogMX0=`}                                    | then has body.a
          body.a = 1          | e     | {`R`: [{`body`: `{\\`a\\`: 1}`}, {}]}                       | records("R") and
          a = 1               | e     | {`MessageAttributes`: {`a`: {`Type`: `Number`}}}            | format(SNS)
          id = 1              | e.xml | <order id=`1`><i/><i/></order>                              | records("order")
          a = 1 AND b = 2     | e.xml | <doc><head><a>1</a></head><body><b>2</b></body></doc>       | records("doc")
          f = 1 AND f.n = 'a' | e.xml | <r><e><f n=`a`>2</f><f n=`b`>1</f></e><e/></r>              | xmlLists(NESTED)
          """)
  void aWarningNamesTheSettingThatHelps(String selector, String name, String text, String setting)
      throws IOException {
    assertThat(warnings(selector, name, text)).anyMatch(warning -> warning.contains(setting));
  }

  @Test
  void listsThatNoFilterSpansGetNoWarning() throws IOException {
    assertThat(
            warnings(
                "t = 1 AND u = 1", "e.xml", "<r><e><t>1</t><t>2</t><u>1</u><u>2</u></e><e/></r>"))
        .isEmpty();
  }
}
