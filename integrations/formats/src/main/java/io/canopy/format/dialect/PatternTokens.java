package io.canopy.format.dialect;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.canopy.filter.value.SyntaxError;
import java.io.IOException;

/** A parser's place in a pattern: the JSON token at hand, within the limit of nesting. */
final class PatternTokens {
  private final JsonParser json;
  private final Attributes attributes;

  PatternTokens(JsonParser json, Attributes attributes) {
    this.json = json;
    this.attributes = attributes;
  }

  /** Moves on, and tells whether the token then at hand is of a kind. */
  boolean nextIs(JsonToken kind) throws IOException {
    next();
    return is(kind);
  }

  /** Moves on, and tells whether there was more. */
  boolean next() throws IOException {
    JsonToken token = json.nextToken();
    if (token != null && token.isStructStart()) {
      attributes.allowDepth(json.getParsingContext().getNestingDepth(), start());
    }
    return token != null;
  }

  boolean is(JsonToken kind) {
    return json.hasToken(kind);
  }

  boolean isNumber() {
    return is(JsonToken.VALUE_NUMBER_INT) || is(JsonToken.VALUE_NUMBER_FLOAT);
  }

  int start() {
    return json.hasCurrentToken() ? (int) json.currentTokenLocation().getCharOffset() : 0;
  }

  String key() throws IOException {
    return json.currentName();
  }

  /** Returns the string at hand, which an operator needs. */
  String string(String operator) throws IOException {
    if (!is(JsonToken.VALUE_STRING)) {
      throw mistake(operator + " takes a string here");
    }
    return Scalars.text(json.getText(), start());
  }

  /** Returns the number at hand, which an operator needs. */
  Number number(String operator) throws IOException {
    if (!isNumber()) {
      throw mistake(operator + " takes a number here, without quotes");
    }
    return requireNonNull(Scalars.number(json.getText(), start()));
  }

  /** Moves from the start of an object to its key, and returns that operator. */
  String enterOperator() throws IOException {
    if (!nextIs(JsonToken.FIELD_NAME)) {
      throw mistake("this object needs an operator, as in {\"prefix\": \"a\"}");
    }
    return key();
  }

  /** Moves to the end of an operator's object. */
  void leaveOperator() throws IOException {
    if (!nextIs(JsonToken.END_OBJECT)) {
      throw mistake("an object holds one operator; give an alternative an object of its own");
    }
  }

  SyntaxError mistake(String reason) {
    return new SyntaxError(start(), reason);
  }
}
