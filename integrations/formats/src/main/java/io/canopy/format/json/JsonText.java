package io.canopy.format.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.canopy.filter.event.Fields;
import io.canopy.format.file.LiveSelection;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The text of one event. It supplies the whole event, parsed once, to a lean one that needs it. */
final class JsonText implements Supplier<Fields> {
  private final JsonFactory factory;

  /** A string, or UTF-8 in an array that nobody changes. */
  private final Object text;

  /** Null if all events are read whole. */
  private final @Nullable LiveSelection<JsonSelection> selections;

  private volatile @Nullable Fields whole;

  JsonText(JsonFactory factory, String text, @Nullable LiveSelection<JsonSelection> selections) {
    this.factory = factory;
    this.text = text;
    this.selections = selections;
  }

  JsonText(JsonFactory factory, byte[] text, @Nullable LiveSelection<JsonSelection> selections) {
    this.factory = factory;
    this.text = text;
    this.selections = selections;
  }

  /** Checks all of the text, and reads what is selected. */
  Fields read() throws JsonProcessingException {
    return read(selections == null ? null : selections.next());
  }

  private Fields read(@Nullable JsonSelection selection) throws JsonProcessingException {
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
      requireNonNull(selections).missed();
    }
    return known;
  }
}
