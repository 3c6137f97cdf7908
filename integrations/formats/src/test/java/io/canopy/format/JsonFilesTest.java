package io.canopy.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.canopy.filter.Limits;
import io.canopy.filter.Schema;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The texts here have ' in place of ". */
class JsonFilesTest {
  private final EventFiles files = new EventFiles();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'a':1}\n{'a':2}\n",
        "\uFEFF{'a':1}\r\n\r\n  {'a':2}",
        "{'a':1}{'a':2}",
        "[{'a':1},{'a':2}]",
        "[{'a':1}]\n[{'a':2}]",
        "[\n  {\n    'a': 1\n  },\n  {\n    'a': 2\n  }\n]\n",
        "{\n'a':\n1\n}\n{\n'a':\n2\n}"
      })
  void everyLayoutGivesTheSameEvents(String text) throws IOException {
    assertThat(read(text).entries()).containsExactly("{a=1}", "{a=2}");
  }

  @Test
  void bracketsAndQuotesInStringsDoNotEndAnEvent() throws IOException {
    assertThat(read("{'a':'}\\'{\\\\'}{'a':2}").entries()).containsExactly("{a=}\"{\\}", "{a=2}");
  }

  @Test
  void anUnindentedInnerObjectIsNoEvent() throws IOException {
    assertThat(read("{'a':[\n{'b':1},\n{'b':2}\n]}").entries())
        .containsExactly("{a=[{b=1}, {b=2}]}");
  }

  @Test
  void aLineThatIsCutShortAnywhereCostsOnlyItself() throws IOException {
    byte[] line = json("{'b':[1,{'c':'é\\'}'},[]],'d':{'e':null}}").getBytes(UTF_8);
    for (int length = 1; length < line.length; length++) {
      for (String after : List.of("\n{'a':2}\n{'a':3}\n", "\r\n{'a':2}\r\n{'a':3}")) {
        String cut = new String(line, 0, length, ISO_8859_1);
        byte[] content = json("{'a':1}\n" + cut + after).getBytes(ISO_8859_1);
        assertThat(Transcript.of(files, "-", content).entries())
            .as(cut)
            .containsExactly("{a=1}", "bad 2", "{a=2}", "{a=3}");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "oops, no",
        "42",
        "[1,2]",
        "'text'",
        "}",
        "{'a':1}}",
        "{'a':1}, 'b':2}",
        "{a:1}",
        "{'a':"
      })
  void aBrokenLineIsOneBadEvent(String line) throws IOException {
    assertThat(read("{'a':1}\n" + line + "\n{'a':2}").entries())
        .containsExactly("{a=1}", "bad 2", "{a=2}");
  }

  @Test
  void eachOfManyBrokenLinesIsOneBadEvent() throws IOException {
    assertThat(read("{'a':\n".repeat(2000) + "{'a':1}").entries())
        .hasSize(2001)
        .endsWith("bad 2000", "{a=1}");
  }

  @Test
  void theInnerObjectsOfABrokenPrettyEventAreNotRouted() throws IOException {
    String text = "{\n  'a': 'open,\n  'b': [\n    {'a': 9}\n  ]\n}\n{\n  'a': 2\n}\n";
    assertThat(read(text).entries()).containsExactly("bad 2", "{a=2}");
  }

  @Test
  void aBadElementOfAnArrayCostsOnlyItself() throws IOException {
    assertThat(read("[{'a':1},7,{'a':x},\n{'a':'open},\n{'a':2}]").entries())
        .containsExactly("{a=1}", "bad 1", "bad 1", "bad 2", "{a=2}");
  }

  @Test
  void anUnclosedArrayIsReportedAfterItsEvents() throws IOException {
    assertThat(read("[{'a':1},\n").entries()).containsExactly("{a=1}", "stop 2");
  }

  @Test
  void anEventPastTheSizeLimitIsSkipped() throws IOException {
    files.limits(Limits.DEFAULT.withMaxEventSize(7));
    Transcript read = read("{'a':'" + "x".repeat(300_000) + "'}\n{'a':\n{'a':1}\n{'a':2}\n");
    assertThat(read.entries()).containsExactly("bad 1", "bad 2", "{a=1}", "{a=2}");
    assertThat(read.reasons().get(0)).contains("limit of 7 bytes");
  }

  @Test
  void recordsComeFromThePathInEveryDocument() throws IOException {
    files.records("data.items");
    String first = "{'items':[{'a':0}],'n':1,'data':{'s':']','items':[{'a':1}],'z':{}}}\n";
    assertThat(read(first + "{'data.items':[{'a':2}]}").entries())
        .containsExactly("{a=1}", "{a=2}");
  }

  @Test
  void aWrongPathNamesTheArraysThatExist() throws IOException {
    files.records("item");
    assertThat(read("{'items':[]}").reasons())
        .containsExactly("EventFiles.records finds no array at item; there are arrays at items");
  }

  @Test
  void anEventThatBreaksTheSchemaIsBad() throws IOException {
    files.schema(Schema.parse("a: int"));
    assertThat(read("{'a':1.5}\n{'a':2}").entries()).containsExactly("bad 1", "{a=2}");
  }

  @Test
  void bytesThatDoNotDecodeNameTheOptionThatReadsThem() throws IOException {
    byte[] latin = json("{'a':'é'}").getBytes(ISO_8859_1);
    assertThat(Transcript.of(files, "-", latin).reasons().get(0)).contains("EventFiles.encoding");
    assertThat(Transcript.of(files.encoding(ISO_8859_1), "-", latin).entries())
        .containsExactly("{a=é}");
    assertThat(
            Transcript.of(files.encoding(Charset.forName("US-ASCII")), "-", latin).reasons().get(0))
        .contains("not US-ASCII", "EventFiles.encoding");
  }

  @Test
  void aByteOrderMarkTellsTheEncoding() throws IOException {
    assertThat(Transcript.of(files, "-", json("{'a':'🌳'}").getBytes(UTF_16)).entries())
        .containsExactly("{a=🌳}");
  }

  @Test
  void aGzipFileIsUnpacked() throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(json("{'a':1}").getBytes(UTF_8));
    }
    assertThat(Transcript.of(files, "E.JSON.GZ", packed.toByteArray()).entries())
        .containsExactly("{a=1}");
  }

  @Test
  void anEventIsHandedOverAsSoonAsItHasArrived() throws IOException {
    for (Charset encoding : List.of(UTF_8, UTF_16)) {
      byte[] arrived = json("\n{ 'a': 1 }").getBytes(encoding);
      try (EventReader reader = files.open(Transcript.stillOpen(arrived), "-")) {
        assertThat(reader.next()).hasToString("{a=1}");
        assertThat(reader.line()).isEqualTo(2);
        assertThat(reader.text()).isEqualTo(json("{ 'a': 1 }"));
      }
    }
  }

  private Transcript read(String text) throws IOException {
    return Transcript.of(files, "-", json(text));
  }

  private static String json(String text) {
    return text.replace('\'', '"');
  }
}
