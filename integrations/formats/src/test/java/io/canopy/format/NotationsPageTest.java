package io.canopy.format;

import static org.assertj.core.api.Assertions.assertThat;

import io.canopy.filter.Filter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Runs the examples in the tables of the manual's page, each of which is found by its header. */
class NotationsPageTest {
  private static final Pattern CODE = Pattern.compile("`([^`]*)`");

  private static List<List<String>> rows(String header) throws IOException {
    List<List<String>> rows =
        Files.readAllLines(Path.of("../../docs/notations.md")).stream()
            .dropWhile(line -> !line.startsWith(header))
            .skip(2)
            .takeWhile(line -> line.startsWith("|"))
            .map(line -> line.replace("\\|", "|"))
            .map(line -> CODE.matcher(line).results().map(code -> code.group(1)).toList())
            .toList();
    assertThat(rows).isNotEmpty();
    return rows;
  }

  @Test
  void eachPatternAndQueryIsTheSelectorBesideIt() throws IOException {
    for (List<String> row : rows("| Pattern | Selector |")) {
      assertThat(Dialect.PATTERN.parse(row.get(0))).isEqualTo(Filter.parse(row.get(1)));
    }
    for (List<String> row : rows("| Query | Selector |")) {
      assertThat(Dialect.TELESCOPE.parse(row.get(0))).isEqualTo(Filter.parse(row.get(1)));
    }
  }

  @Test
  void eachFilterIsWrittenAsShown() throws IOException {
    for (Target target : List.of(Target.JMS, Target.POSTGRESQL, Target.PATTERN, Target.SNS)) {
      List<List<String>> rows = rows("| Filter | As `" + target + "`");
      assertThat(rows.stream().map(row -> target.write(Filter.parse(row.get(0))).text()))
          .containsExactlyElementsOf(rows.stream().map(row -> row.get(1)).toList());
    }
  }
}
