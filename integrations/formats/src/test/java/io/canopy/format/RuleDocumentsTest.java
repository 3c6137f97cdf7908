package io.canopy.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.canopy.filter.Filter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RuleDocumentsTest {
  @TempDir Path folder;

  private List<String> read(String name, String text) throws IOException {
    return new FilterFiles()
        .read(Files.writeString(folder.resolve(name), text)).stream()
            .map(named -> named.name() + ": " + named.filter())
            .toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\n\t\"a\": [1],\n\n\t\"Name\": [\"x\"]\n}\n",
        "{\"a\": [1], \"Name\": [\"x\"]}",
        "\uFEFF{\r\n  \"a\": [\r\n 1],\r\n  “Name”: [“x”]\r\n}"
      })
  void onePatternIsNamedByItsFile(String text) throws IOException {
    assertThat(read("my.doors.JSON", text)).containsExactly("my.doors: Name = 'x' AND a = 1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"// doors", "```json"})
  void whatWasPastedAboveADocumentIsNamedAsTheFault(String line) {
    assertThatThrownBy(() -> read("p.json", line + "\n{\n\"a\": [1]\n}"))
        .hasMessageContaining("line 1")
        .hasMessageContaining("malformed JSON");
  }

  @Test
  void aPatternMayHaveAFieldCalledPattern() throws IOException {
    assertThat(read("p.json", "{\"detail\": {\"pattern\": [\"x\"]}}"))
        .containsExactly("p: detail.pattern = 'x'");
    assertThat(read("p.yml", "detail:\n  Pattern:\n    a: ['no', 012]"))
        .containsExactly("p: detail.Pattern.a IN ('012', 'no')");
  }

  @Test
  void aListingGivesItsRulesThatHavePatterns() throws IOException {
    String rules =
        """
        [{"Name": "a", "EventPattern": "{\\"source\\":[\\"x\\"]}"},
         {"Name": "nightly", "ScheduleExpression": "rate(1 day)"},
         {"EventPattern": {"source": ["y"]}, "Name": "b"}]
        """;

    assertThat(read("r.json", "{\"Rules\": " + rules + "}"))
        .containsExactly("a: source = 'x'", "b: source = 'y'");
    assertThat(read("r.json", rules)).hasSize(2);
  }

  @Test
  void aTemplateGivesThePatternsOfItsResources() throws IOException {
    String template =
        """
        Description: Orders
        Resources:
          Rule:
            Properties:
              Targets: [{Arn: !GetAtt Inbox.Arn}]
              EventPattern: &sales
                source: [shop]
          Subscription:
            Properties:
              FilterPolicy: |
                {"size": [{"numeric": [">", 2.5]}]}
          Guard:
            Properties: {Pattern: '^[a-z]+$'}
          Handler:
            Properties:
              Events:
                Sale: {Properties: {Pattern: {<<: *sales, account: ["1"]}}}
                Row: {Properties: {FilterCriteria: {Filters: [{Pattern: '{"a": [true]}'}]}}}
        """;

    assertThat(read("t.yaml", template))
        .containsExactly(
            "Rule: source = 'shop'",
            "Subscription: size > 2.5",
            "Handler.1: account = '1' AND source = 'shop'",
            "Handler.2: " + Filter.parse("a = TRUE"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {a: [!Ref Bucket]}               | !Ref
          {a: !Split [x, y]}               | !Split
          !Sub '{"a": ["${Bucket}"]}'      | !Sub
          {a: [{Ref: Bucket}]}             | Ref
          {"Fn::If": [c, {a: [1]}, {}]}    | Fn::If
          {a: ["{{resolve:ssm:name}}"]}    | {{resolve:...}}
          """)
  void whatOnlyDeploymentResolvesIsReportedByName(String pattern, String function) {
    assertThatThrownBy(() -> read("t.yml", "Resources:\n  Upload:\n    EventPattern: " + pattern))
        .hasMessageContaining("line 3: in Upload: " + function + " has no value");
  }

  @Test
  void aBrokenDocumentGetsOneMessageWithItsLine() {
    assertThatThrownBy(() -> read("t.yml", "Resources:\n  A:\n    b: 1\n   c: 2\n"))
        .hasMessageContainingAll("line 4", "bad YAML");
    assertThatThrownBy(() -> read("t.json", "{\n\"a\": [1]\n\"b\": [2]\n}"))
        .hasMessageContaining("line 3");
    assertThatThrownBy(() -> read("t.json", "{\n\"Rules\": []\n}"))
        .hasMessageContaining("EventPattern");
    assertThatThrownBy(() -> read("t.json", "{\n\"a\": [1],\n\"b\": 2\n}"))
        .hasMessageContaining("in t:");
  }

  @Test
  void aFileOfLinesIsReadAsLinesWhateverItIsCalled() throws IOException {
    assertThat(read("f.yaml", "hot: t > 30\ncold: t < 0"))
        .containsExactly("hot: t > 30", "cold: t < 0");
    assertThat(read("f.json", "{\"pattern\": {\"a\": [1]}}")).containsExactly("1: a = 1");
    assertThatThrownBy(() -> read("f.yaml", "hot: t > 30\ncold: t <"))
        .hasMessageContaining("line 2, column");
    assertThatThrownBy(() -> read("f.json", "{\"selector\": \"t <\"}"))
        .hasMessageContaining("line 1, column");
  }
}
