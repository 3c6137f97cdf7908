package io.canopy.format.dialect;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.canopy.filter.event.Name;
import io.canopy.filter.formula.Proposition;
import io.canopy.filter.value.SyntaxError;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Reads the structure of a JSON pattern: all fields of an object, and any branch of {@code $or}.
 */
public final class PatternParser {
  private static final String OR = "$or";
  private static final String SHAPE_OF_OR =
      "$or takes a list of patterns, as in [{\"a\": [1]}, {\"b\": [2]}]";

  private final PatternTokens tokens;
  private final Attributes attributes;

  private PatternParser(JsonParser json, Attributes attributes) {
    this.tokens = new PatternTokens(json, attributes);
    this.attributes = attributes;
  }

  /** Reads a whole pattern, or throws {@link SyntaxError}. An empty one is TRUE. */
  public static Proposition parse(JsonParser json, Attributes attributes) throws IOException {
    return new PatternParser(json, attributes).pattern();
  }

  private Proposition pattern() throws IOException {
    if (!tokens.nextIs(JsonToken.START_OBJECT)) {
      throw tokens.mistake("a pattern is a JSON object, such as {\"state\": [\"paid\"]}");
    }
    List<Proposition> fields = fields("", new HashSet<>());
    if (tokens.next()) {
      throw tokens.mistake("more text follows the pattern");
    }
    return new Proposition.Joined(true, fields);
  }

  /**
   * Reads the object at hand.
   *
   * @param path what the names of its fields start with
   * @param listed the names that have values in this branch, whether spelt with dots or by nesting
   */
  private List<Proposition> fields(String path, Set<Name> listed) throws IOException {
    List<Proposition> fields = new ArrayList<>();
    Set<String> keys = new HashSet<>();
    while (tokens.nextIs(JsonToken.FIELD_NAME)) {
      String key = tokens.key();
      int start = tokens.start();
      if (!keys.add(key)) {
        throw repeated(key, start);
      } else if (key.equals(OR)) {
        fields.add(branches(path));
        continue;
      }
      Name name = attributes.name(path + key, start);
      if (tokens.nextIs(JsonToken.START_OBJECT)) {
        fields.add(allOf(fields(name.text() + ".", listed)));
      } else if (!tokens.is(JsonToken.START_ARRAY)) {
        throw tokens.mistake("a field's values go in a list; put [ and ] around this");
      } else if (listed.add(name)) {
        fields.add(new PatternValues(tokens, attributes, name).read());
      } else {
        throw repeated(name.text(), start);
      }
    }
    return fields;
  }

  private Proposition branches(String path) throws IOException {
    if (!tokens.nextIs(JsonToken.START_ARRAY)) {
      throw tokens.mistake(SHAPE_OF_OR);
    }
    List<Proposition> branches = new ArrayList<>();
    while (tokens.nextIs(JsonToken.START_OBJECT)) {
      branches.add(allOf(fields(path, new HashSet<>())));
    }
    if (branches.isEmpty() || !tokens.is(JsonToken.END_ARRAY)) {
      throw tokens.mistake(SHAPE_OF_OR);
    }
    return new Proposition.Joined(false, branches);
  }

  private Proposition allOf(List<Proposition> fields) {
    if (fields.isEmpty()) {
      throw tokens.mistake("this object is empty; give it a field, or leave it out");
    }
    return new Proposition.Joined(true, fields);
  }

  private static SyntaxError repeated(String key, int start) {
    return new SyntaxError(
        start, "the key " + Scalars.shown(key) + " is repeated; put all that it takes under one");
  }
}
