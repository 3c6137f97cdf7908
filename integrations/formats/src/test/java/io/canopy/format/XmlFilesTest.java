package io.canopy.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.canopy.filter.Filter;
import io.canopy.filter.Limits;
import io.canopy.filter.Notification;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class XmlFilesTest {
  private final List<Problem> warnings = new ArrayList<>();
  private final EventFiles files = new EventFiles().selecting(Set.of("a")).onWarning(warnings::add);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<r><m><a>1</a></m><m a='2'/></r>",
        "<r><m><a>1</a></m><m a='2'/>",
        "<m><a>1</a></m>\n<m a='2'/>",
        "<m a='1'/><other><a>2</a></other>",
        "<?xml version='1.0'?><m><a>1</a></m><?xml version='1.0'?><m a='2'/>",
        "\uFEFF<?xml version='1.0'?>\r\n<r x='/>'>\r\n<m>\r\n<a> 1 </a><b/></m>\r\n<m a='2' />\r\n</r>\r\n",
        "<r xmlns:p='u'><p:m xmlns='v' xmlns:q='w'><p:a>1</p:a></p:m><m p:a='2'/></r>",
        "<!DOCTYPE r [<!-- it's ]> --><!ENTITY e '<m/>]>'>]><r><m a='1'/><m a='2'/></r>",
        "<r><!-- <m/> --><m><?p </m>?><a><![CDATA[1]]></a><!-- </m> --></m><m a='&#50;'/></r>",
        "<m><m a='1'/><m><a/></m></m><m a='2'/>"
      })
  void theEventsAreTheRootsChildrenOrTheTopLevelElements(String text) throws IOException {
    List<String> entries = read(text).entries();
    assertThat(entries).hasSize(2).last().isEqualTo("{a=2}");
    assertThat(entries.get(0)).isIn("{a=1}", "{m.a=1}");
  }

  @Test
  void recordsAreTakenFromAnyDepth() throws IOException {
    files.records("m");
    assertThat(read("<r><t>x</t><m a='1'/><g><p:m><a>2</a></p:m></g><mm a='3'/></r>").entries())
        .containsExactly("{a=1}", "{a=2}");
  }

  @Test
  void findingNoEventsIsPointedOut() throws IOException {
    assertThat(read("<m a='1'/>").entries()).isEmpty();
    assertThat(warnings.get(0).reason()).contains("EventFiles.records(\"m\")");
    files.records("x");
    assertThat(read("<r><m/></r>").entries()).isEmpty();
    assertThat(warnings).last().asString().contains("no element is named x");
  }

  @Test
  void aValueIsKnownByEveryEndingOfItsPathAndListsAreIndependent() throws IOException {
    Notification event =
        first(files, "<r><m><u><p n='1'><a>x</a></p><p n='2'><a>y</a></p></u><ba>z</ba></m></r>");
    assertThat(List.of("u.p.a = 'x'", "p.a = 'y'", "a = 'x' AND n = 2", "p.a = 'x' AND p.n = '2'"))
        .allMatch(selector -> Filter.parse(selector).matches(event));
    assertThat(List.of("u.a = 'x'", "m.u.p.a = 'x'", "a = 'z'", "n > 1 AND n < 2"))
        .noneMatch(selector -> Filter.parse(selector).matches(event));
  }

  @Test
  void aLeanEventAnswersAsAWholeOneDoes() throws IOException {
    Random random = new Random(601);
    List<String> names =
        new ArrayList<>(List.of("a", "b", "c", "a.b", "b.a", "a.a", "a.b.c", "b.c"));
    int lists = 0;
    for (int i = 0; i < 300; i++) {
      String text = "<r>" + element(random, 4) + "</r>";
      Collections.shuffle(names, random);
      Notification lean = first(new EventFiles().selecting(Set.copyOf(names.subList(0, 4))), text);
      Notification whole = first(new EventFiles(), text);
      for (String name : names) {
        assertThat(lean.values(name)).as("%s in %s", name, text).isEqualTo(whole.values(name));
        lists += whole.values(name).size() > 1 ? 1 : 0;
      }
    }
    assertThat(lists).isGreaterThan(300);
  }

  private static String element(Random random, int depth) {
    String name = List.of("a", "b", "p:a", "a.b", "c").get(random.nextInt(5));
    StringBuilder text = new StringBuilder("<" + name + (random.nextBoolean() ? " c='7'>" : ">"));
    for (int parts = random.nextInt(4); parts > 0; parts--) {
      text.append(
          depth > 0 && random.nextInt(3) > 0 ? element(random, depth - 1) : random.nextInt(9));
    }
    return text + "</" + name + ">";
  }

  @Test
  void aSelectionMayChangeWhileTheStreamIsRead() throws IOException {
    Set<String> live = new HashSet<>(Set.of("a"));
    try (EventReader reader = open(files.selecting(live), "<m a='1' b='2'/><m a='3' b='4'/>")) {
      Notification earlier = reader.next();
      live.add("b");
      assertThat(reader.next().values("b")).hasToString("[4]");
      assertThat(earlier.values("b")).hasToString("[2]");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<m><a>1</m>",
        "<m><a>1</a></b></m>",
        "<m><a>1",
        "<m><a x='",
        "<m a='1",
        "<m><a>1</a></n>",
        "<m><b>R&D</b></m>",
        "<m><b>1 < 2</b></m>",
        "<m a=1/>",
        "<m b='1' b='2'/>",
        "</m>",
        "stray text"
      })
  void aMalformedRecordCostsOnlyItself(String broken) throws IOException {
    assertThat(read("<r><m a='1'/>\n" + broken + "\n<m a='2'/>\n<m><a>3</a></m></r>").entries())
        .satisfies(entries -> assertThat(entries.get(1)).isIn("bad 2", "bad 3"))
        .containsSubsequence("{a=1}", "{a=2}", "{a=3}")
        .hasSize(4);
  }

  @Test
  void manyTruncatedRecordsLeaveTheOthersWhole() throws IOException {
    List<String> entries = read("<m><a>1\n<m><m a='2'/></m>\n".repeat(300)).entries();
    assertThat(entries).hasSize(600).filteredOn("{m.a=2}"::equals).hasSize(300);
  }

  @Test
  void readingAheadKeepsEventsAndFaultsInTheirPlaces() throws IOException {
    files.limits(Limits.DEFAULT.withMaxEventSize(40));
    String text = "<r>" + "<m a='1'/>\n<m><a></m>\n".repeat(700) + " ".repeat(200_000) + "</r><r/>";
    Transcript plain = read(text);
    files.readingAhead(true);
    assertThat(read(text)).isEqualTo(plain);
    assertThat(plain.entries()).hasSize(1401).endsWith("bad 1400", "stop 1401");
  }

  @Test
  void aFaultIsPlacedOnItsOwnLine() throws IOException {
    Transcript read = read("<r>\n<m>\n<a>1</a>\n<b>&nbsp;</b>\n</m>\n<m><a>");
    assertThat(read.entries()).containsExactly("bad 4", "bad 6");
    assertThat(read.reasons().toString()).contains("nbsp", "cut short");
  }

  @Test
  void anUnclosedCommentDoesNotHideTheRestSilently() throws IOException {
    assertThat(read("<r><m a='1'/>\n<!-- <m a='2'/></r>").entries())
        .containsExactly("{a=1}", "bad 2");
  }

  @Test
  void neitherADtdNorAnEntityIsLoaded(@TempDir Path folder) throws IOException {
    Path dtd = Files.writeString(folder.resolve("d.dtd"), "<!ATTLIST m a CDATA 'loaded'>");
    Path entity = Files.writeString(folder.resolve("e.txt"), "loaded");
    Transcript read =
        read(
            "<!DOCTYPE r SYSTEM '%s' [<!ENTITY e SYSTEM '%s'><!ENTITY i 'x'>]>\n"
                    .formatted(dtd.toUri(), entity.toUri())
                + "<r><m/><m><a>&e;</a></m><m><b>&i;</b></m></r>");
    assertThat(read.entries()).containsExactly("{}", "bad 2", "bad 2");
    assertThat(read.reasons()).allMatch(reason -> reason.contains("DTDs are never loaded"));
  }

  @Test
  void limitsCostOnlyTheEventThatIsPastThem() throws IOException {
    files.limits(Limits.DEFAULT.withMaxEventSize(40).withMaxDepth(2));
    Transcript read =
        read("<r><m><a><b/></a></m>\n<m>" + "x".repeat(200_000) + "</m>\n<m><a>1</a></m></r>");
    assertThat(read.entries()).containsExactly("bad 1", "bad 2", "{a=1}");
    assertThat(read.reasons().toString()).contains("limit of 2 levels", "limit of 40 bytes");
  }

  @Test
  void woodstoxAddsNoLimitsOfItsOwn() throws IOException {
    String value = "x".repeat(600_000);
    assertThat(first(files, "<r><m a='" + value + "'/></r>").values("a"))
        .hasToString("[" + value + "]");
  }

  @Test
  void anElementAfterOneTooLargeToBeAnEventNamesTheOption() throws IOException {
    files.limits(Limits.DEFAULT.withMaxEventSize(40));
    Transcript read = read("<r>" + " ".repeat(200_000) + "<m a='1'/></r>\n<r/>");
    assertThat(read.entries()).containsExactly("{a=1}", "stop 2");
    assertThat(read.reasons().get(0)).contains("EventFiles.records");
  }

  @Test
  void theEncodingComesFromTheMarkTheOptionOrTheDeclaration() throws IOException {
    String text = "<?xml version='1.0' encoding='ISO-8859-1'?><r><m a='é'/></r>";
    assertThat(Transcript.of(files, "t.xml", text.getBytes(ISO_8859_1)).entries())
        .containsExactly("{a=é}");
    assertThat(Transcript.of(files, "t.xml", text.getBytes(UTF_16)).entries())
        .containsExactly("{a=é}");
    assertThat(Transcript.of(files, "t.xml", "<r><m a='é'/></r>".getBytes(ISO_8859_1)).reasons())
        .singleElement()
        .asString()
        .contains("EventFiles.encoding");
    assertThat(read("<?xml version='1.0' encoding='martian'?><r/>").reasons().get(0))
        .contains("EventFiles.encoding");
    files.encoding(UTF_8);
    assertThat(read(text).entries()).containsExactly("{a=é}");
  }

  @Test
  void aCompressedFileIsUnpackedAndAnEmptyOneHasNoEvents() throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write("<m><a>1</a></m><m a='2'/>".getBytes(UTF_8));
    }
    assertThat(Transcript.of(files, "t.xml.gz", packed.toByteArray()).entries())
        .containsExactly("{a=1}", "{a=2}");
    assertThat(read("").entries()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"<xml>", "<?xml version='1.0' encoding='ISO-8859-1'?><xml>", "<m><b/></m>"})
  void anEventOfALiveStreamIsReturnedAsSoonAsItEnds(String start) throws IOException {
    byte[] arrived = (start + "<m><a>1</a></m>").getBytes(UTF_8);
    try (EventReader reader = files.open(Transcript.stillOpen(arrived), "t.xml")) {
      while (reader.next().values("a").isEmpty()) {
        assertThat(reader.text()).isEqualTo(start);
      }
      assertThat(reader.text()).isEqualTo("<m><a>1</a></m>");
    }
  }

  private Transcript read(String text) throws IOException {
    return Transcript.of(files, "t.xml", text);
  }

  private static EventReader open(EventFiles files, String text) throws IOException {
    return files.open(new ByteArrayInputStream(text.getBytes(UTF_8)), "t.xml");
  }

  private static Notification first(EventFiles files, String text) throws IOException {
    try (EventReader reader = open(files, text)) {
      return reader.next();
    }
  }
}
