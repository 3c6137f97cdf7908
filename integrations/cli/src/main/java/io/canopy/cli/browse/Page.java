package io.canopy.cli.browse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.html.HtmlEscapers;
import com.google.common.io.Resources;
import io.canopy.routing.Structure;
import java.io.IOException;
import java.net.URL;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One self-contained HTML page.
 *
 * @param notes what it leaves out, in sentences
 */
record Page(String html, List<String> notes) {
  /** Keeps a page safely under 10 MB. */
  private static final int MOST_BYTES = 9_500_000;

  /** In the template, stands for a resource as it is or as escaped text, or for the data. */
  private static final Pattern INCLUDE = Pattern.compile("\\{\\{(code|text|data) ?(.*?)}}");

  /** Returns how much progress {@link #of} tells of: five tables add and delete each filter. */
  static long work(PageScenario scenario) {
    return 2L * scenario.filters().size() * (Structure.values().length + 1);
  }

  /** Runs the tables, again with less detail for as long as the page would pass 10 MB. */
  static Page of(PageScenario scenario, IntConsumer progress) throws IOException {
    return of(scenario, Detail.of(scenario), progress);
  }

  static Page of(PageScenario scenario, Detail most, IntConsumer progress) throws IOException {
    Detail detail = most;
    while (true) {
      PageData data = PageData.of(scenario, detail, progress);
      String html = fillTemplate(data);
      double excess = (double) html.getBytes(UTF_8).length / MOST_BYTES;
      if (excess <= 1) {
        return new Page(html, data.notes());
      }
      detail = detail.less(excess);
    }
  }

  /** One pass over the template alone, so that nothing in users' text is taken for a directive. */
  private static String fillTemplate(PageData data) throws IOException {
    StringBuilder html = new StringBuilder();
    Matcher include = INCLUDE.matcher(resource("page.html"));
    while (include.find()) {
      include.appendReplacement(html, "");
      html.append(
          switch (include.group(1)) {
            case "code" -> resource(include.group(2));
            case "text" -> HtmlEscapers.htmlEscaper().escape(resource(include.group(2)));
            // With no '<' in it, no text can end the script element or open a comment.
            default -> new ObjectMapper().writeValueAsString(data).replace("<", "\\u003c");
          });
    }
    return include.appendTail(html).toString();
  }

  private static String resource(String name) throws IOException {
    // On the module path, a class finds only its own module's resources, and not the WebJars'.
    URL found =
        name.startsWith("/")
            ? Resources.getResource(name.substring(1))
            : requireNonNull(Page.class.getResource(name), name);
    return Resources.toString(found, UTF_8);
  }
}
