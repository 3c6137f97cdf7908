package io.canopy.format;

import static org.assertj.core.api.Assertions.assertThat;

import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Nested XML must mean what the same event means in JSON. */
class NestedXmlTest {
  private static final XmlEvents NESTED =
      XmlEvents.selecting(Set.of()).withLists(EventFiles.XmlLists.NESTED);

  /** Each name in JSON, and the ways to write it for XML. An element's own text is t in JSON. */
  private static final List<List<String>> NAMES =
      List.of(
          List.of("top", "top"),
          List.of("i.t", "i"),
          List.of("i.n", "i.n", "n"),
          List.of("i.p.k", "i.p.k", "p.k", "k"),
          List.of("i.p.v", "p.v", "v"));

  @Test
  void filtersMatchAsOnTheSameEventInJson() {
    Random random = new Random(Long.getLong("seed", 1));
    int matches = 0;
    for (int round = 0; round < 3000; round++) {
      StringBuilder xml = new StringBuilder("<e top='1'>");
      List<Object> items = new ArrayList<>();
      for (int i = random.nextInt(round % 10 == 0 ? 40 : 4); i > 0; i--) {
        items.add(item(random, xml));
      }
      List<String> inJson = new ArrayList<>();
      List<String> inXml = new ArrayList<>();
      for (int i = random.nextInt(3); i >= 0; i--) {
        List<String> name = NAMES.get(random.nextInt(NAMES.size()));
        String test = List.of(" = 0", " = 1", " <> 1", " IS MISSING").get(random.nextInt(4));
        inJson.add(name.get(0) + test);
        inXml.add(name.get(1 + random.nextInt(name.size() - 1)) + test);
      }
      boolean expected =
          Filter.parse(String.join(" AND ", inJson))
              .matches(Notification.of(Map.of("top", 1, "i", items)));

      assertThat(Filter.parse(String.join(" AND ", inXml)).matches(NESTED.read(xml + "</e>")))
          .as("%s on %s", inXml, xml)
          .isEqualTo(expected);
      matches += expected ? 1 : 0;
    }
    assertThat(matches).isBetween(500, 2500);
  }

  private static Map<String, Object> item(Random random, StringBuilder xml) {
    Map<String, Object> item = new HashMap<>();
    xml.append("<i")
        .append(maybe(random, item, "n", " n='%s'"))
        .append('>')
        .append(maybe(random, item, "t", "%s"));
    List<Object> parts = new ArrayList<>();
    for (int i = random.nextInt(3); i > 0; i--) {
      Map<String, Object> part = new HashMap<>();
      xml.append("<p>")
          .append(maybe(random, part, "k", "<k>%s</k>"))
          .append(maybe(random, part, "v", "<v>%s</v>"))
          .append("</p>");
      parts.add(part);
    }
    item.put("p", parts);
    xml.append("</i>");
    return item;
  }

  private static String maybe(
      Random random, Map<String, Object> object, String key, String format) {
    int value = random.nextInt(3);
    if (value == 2) {
      return "";
    }
    object.put(key, value);
    return format.formatted(value);
  }

  @Test
  void anEventListsItsNamesAndValues() {
    Notification event = NESTED.read("<e><f n='a'>1</f><f n='b'>2</f></e>");

    assertThat(event.names()).containsExactlyInAnyOrder("f", "f.n");
    assertThat(event.values("n")).map(Object::toString).containsExactly("a", "b");
    assertThat(Filter.parse("x.n = 'a' AND x.f = 2").matches(event.under("x"))).isFalse();
    assertThat(Filter.parse("n = 'b' AND f = 2 AND h = 1").matches(event.with(Map.of("h", 1))))
        .isTrue();
  }
}
