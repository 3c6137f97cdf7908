package io.canopy.format.filterfile;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.canopy.format.file.Fault;
import io.canopy.format.json.JsonSyntax;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A line of the form {@code {"name": ..., "selector": "..."}}, or with a {@code pattern}. Other
 * keys are ignored.
 */
public final class JsonFilterLine {
  private static final String SHAPE =
      "a line must be like {\"name\": \"a\", \"selector\": \"x > 1\"} or {\"pattern\": {\"x\": [1]}}";
  private static final String SECOND_FILTER =
      "a line takes one selector or one pattern, and this is a second";

  private final long line;
  private final String text;
  private @Nullable String name;
  private @Nullable String source;
  private boolean isPattern;
  private int sourceStart;

  /** The first fault. Reading goes on, because the name may come later. */
  private @Nullable Fault fault;

  private JsonFilterLine(long line, String text) {
    this.line = line;
    this.text = text;
  }

  public static FilterLine parse(long line, String text, JsonFactory factory) throws IOException {
    return new JsonFilterLine(line, text).read(factory);
  }

  private FilterLine read(JsonFactory factory) throws IOException {
    try (JsonParser parser = factory.createParser(text)) {
      readObject(parser);
    } catch (JsonProcessingException error) {
      fault = fault != null ? fault : JsonSyntax.explain(error, line, text, factory);
    }
    if (fault != null) {
      return new FilterLine.Malformed(name, fault);
    }
    return source == null
        ? new FilterLine.Malformed(
            name, Fault.at(line, text, 0, "no selector or pattern; " + SHAPE))
        : new FilterLine.Source(name, isPattern, source, this::indexInLine);
  }

  private void readObject(JsonParser parser) throws IOException {
    if (!text.stripLeading().startsWith("{") || parser.nextToken() != JsonToken.START_OBJECT) {
      fault = Fault.at(line, text, 0, "in a .jsonl file " + SHAPE);
      return;
    }
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      JsonToken value = parser.nextToken();
      switch (key) {
        case "name" -> readName(parser, value);
        case "selector" -> readSelector(parser, value);
        case "pattern" -> readPattern(parser, value);
        case "rule" -> readRule(parser, value);
        default -> {}
      }
      parser.skipChildren();
    }
    if (parser.nextToken() != null) {
      refuse(parser, "more text follows the filter; write one filter a line");
    }
  }

  private void readName(JsonParser parser, JsonToken value) throws IOException {
    if (name != null || !(value == JsonToken.VALUE_STRING || value.isNumeric())) {
      refuse(parser, "the name must be one string");
    } else {
      name = parser.getText();
    }
  }

  private void readSelector(JsonParser parser, JsonToken value) throws IOException {
    if (source != null || value != JsonToken.VALUE_STRING) {
      refuse(parser, source != null ? SECOND_FILTER : "the selector must be one string");
    } else {
      sourceStart = tokenStart(parser) + 1;
      source = parser.getText();
    }
  }

  private void readPattern(JsonParser parser, JsonToken value) throws IOException {
    if (source != null || value != JsonToken.START_OBJECT) {
      refuse(
          parser, source != null ? SECOND_FILTER : "the pattern must be an object, not in quotes");
    } else {
      isPattern = true;
      sourceStart = tokenStart(parser);
      source = text.substring(sourceStart, tokenStart(parser.skipChildren()) + 1);
    }
  }

  /** Event Ruler's word for a pattern. Elsewhere the key may hold a name, which is ignored. */
  private void readRule(JsonParser parser, JsonToken value) throws IOException {
    if (value == JsonToken.START_OBJECT) {
      readPattern(parser, value);
    }
  }

  private void refuse(JsonParser parser, String reason) {
    fault = fault != null ? fault : Fault.at(line, text, tokenStart(parser), reason);
  }

  private static int tokenStart(JsonParser parser) {
    return (int) parser.currentTokenLocation().getCharOffset();
  }

  /** An escape is one character of a selector, but two or six of the line. */
  private int indexInLine(int indexInSource) {
    int index = sourceStart;
    for (int i = 0; i < indexInSource; i++) {
      if (!isPattern && text.charAt(index) == '\\') {
        index += text.charAt(index + 1) == 'u' ? 5 : 1;
      }
      index++;
    }
    return index;
  }
}
