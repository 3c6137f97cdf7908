package io.canopy.format.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import io.canopy.format.file.Fault;
import java.io.IOException;
import java.util.regex.Pattern;

/**
 * Jackson, set up so that only Canopy's limits refuse valid JSON, and its errors in plain words.
 */
public final class JsonSyntax {
  /** The ends of Jackson's messages that speak of its own settings. */
  private static final Pattern SETTINGS =
      Pattern.compile(
          "(: enable `| \\(for \\w+ starting at| \\(not recognized as| \\(consider enabling).*",
          Pattern.DOTALL);

  private static final JsonFactory FLAT = factory(1);

  private JsonSyntax() {}

  public static JsonFactory factory(int maxDepth) {
    return JsonFactory.builder()
        // Jackson checks lengths only in what it reads, so they would set lean and whole apart.
        .streamReadConstraints(
            StreamReadConstraints.builder()
                .maxNestingDepth(maxDepth)
                .maxNameLength(Integer.MAX_VALUE)
                .maxNumberLength(Integer.MAX_VALUE)
                .maxStringLength(Integer.MAX_VALUE)
                .maxDocumentLength(-1)
                .maxTokenCount(-1)
                .build())
        .disable(JsonFactory.Feature.CHARSET_DETECTION)
        .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
        .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
        .build();
  }

  /**
   * Returns a factory that makes a new string of each key. Jackson otherwise keeps a table of the
   * keys that it has met, copies all of it for each event that brings a new one, and starts afresh
   * at a few thousand.
   */
  static JsonFactory factoryForManyKeys(int maxDepth) {
    return factory(maxDepth)
        .rebuild()
        .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
        .build();
  }

  /** Explains why a parser from the factory gave up on a text that starts on a given line. */
  public static Fault explain(
      JsonProcessingException error, long line, String text, JsonFactory from) {
    if (error instanceof StreamConstraintsException) {
      int limit = from.streamReadConstraints().getMaxNestingDepth();
      return Fault.onLine(line, "nested past the limit of " + limit + " levels");
    }
    String message = error.getOriginalMessage();
    if (message.startsWith("Unexpected end-of-input")) {
      return Fault.at(line, text, text.stripTrailing().length(), "the JSON is cut short");
    }
    JsonLocation place = error.getLocation();
    return Fault.at(
        line,
        text,
        place == null ? 0 : (int) place.getCharOffset(),
        "malformed JSON: " + SETTINGS.matcher(message).replaceFirst(""));
  }

  /** Returns what a string literal stands for, or the literal if it is malformed. */
  public static String unquote(String literal) {
    try (JsonParser parser = FLAT.createParser(literal)) {
      parser.nextToken();
      return parser.getText();
    } catch (IOException malformed) {
      return literal;
    }
  }
}
