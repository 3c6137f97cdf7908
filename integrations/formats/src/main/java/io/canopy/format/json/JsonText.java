package io.canopy.format.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.canopy.filter.event.Fields;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The text of one event. It supplies the whole event, parsed once, to a lean one that needs it. */
final class JsonText implements Supplier<Fields> {
  private final JsonFactory factory;

  /** A string, or UTF-8 in an array that nobody changes. */
  private final Object text;

  private volatile @Nullable Fields whole;

  JsonText(JsonFactory factory, String text) {
    this.factory = factory;
    this.text = text;
  }

  JsonText(JsonFactory factory, byte[] text) {
    this.factory = factory;
    this.text = text;
  }

  /** Checks all of the text, and reads what is selected; everything if the selection is null. */
  Fields read(@Nullable JsonSelection selection) throws JsonProcessingException {
    try (JsonParser parser =
        text instanceof byte[] bytes
            ? factory.createParser(bytes)
            : factory.createParser((String) text)) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        throw refusal(parser, "an event must be an object, in { }");
      }
      Fields fields =
          selection == null ? JsonTree.object(parser) : LeanObject.read(parser, selection, this);
      if (fields == null) {
        return read(null);
      } else if (parser.nextToken() != null) {
        throw refusal(parser, "more text follows the event");
      }
      return fields;
    } catch (JsonProcessingException malformed) {
      throw malformed;
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  private static JsonParseException refusal(JsonParser parser, String reason) {
    return new JsonParseException(parser, reason, parser.currentTokenLocation());
  }

  @Override
  public Fields get() {
    Fields known = whole;
    return known != null ? known : readWholeOnce();
  }

  /** Lists are compared by identity, so two threads must not each parse their own copy. */
  private synchronized Fields readWholeOnce() {
    Fields known = whole;
    if (known == null) {
      try {
        known = read(null);
      } catch (JsonProcessingException impossible) {
        throw new AssertionError("the lean read has checked this text", impossible);
      }
      whole = known;
    }
    return known;
  }
}
