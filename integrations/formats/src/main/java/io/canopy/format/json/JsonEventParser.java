package io.canopy.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.google.common.base.Utf8;
import io.canopy.filter.Limits;
import io.canopy.filter.Notification;
import io.canopy.filter.value.Texts;
import io.canopy.format.file.BadRecordException;
import io.canopy.format.file.LiveSelection;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Parses one JSON object as an event, or throws {@link BadRecordException}. Threads may share it.
 */
public final class JsonEventParser {
  private static final Factories DEFAULT_FACTORIES = new Factories(Limits.DEFAULT.maxDepth());

  private static final int MOST_BYTES_IN_A_CHAR = 3;

  /** Jackson skips bytes faster than characters, which pays for encoding a longer text. */
  private static final int QUICKER_AS_BYTES = 256;

  private final @Nullable LiveSelection<JsonSelection> selections;
  private final Limits limits;
  private final Factories factories;

  private record Factories(JsonFactory usual, JsonFactory forManyKeys) {
    Factories(int maxDepth) {
      this(JsonSyntax.factory(maxDepth), JsonSyntax.factoryForManyKeys(maxDepth));
    }
  }

  /** Builds only the given attributes, or with null all of them. */
  public JsonEventParser(@Nullable Set<String> attributes, Limits limits) {
    this.selections =
        attributes == null ? null : new LiveSelection<>(attributes, JsonSelection::of);
    this.limits = limits;
    this.factories =
        limits.maxDepth() == Limits.DEFAULT.maxDepth()
            ? DEFAULT_FACTORIES
            : new Factories(limits.maxDepth());
  }

  public Notification read(String text) {
    checkSize(text.length());
    if (text.length() > Math.min(QUICKER_AS_BYTES, limits.maxEventSize() / MOST_BYTES_IN_A_CHAR)) {
      byte[] utf8 = text.getBytes(UTF_8);
      checkSize(utf8.length);
      if (!expectsManyKeys() && Texts.isWellFormed(text)) {
        return readChecked(utf8);
      }
    }
    return readCharacters(text);
  }

  private Notification readCharacters(String text) {
    JsonFactory factory = expectsManyKeys() ? factories.forManyKeys() : factories.usual();
    try {
      return Notification.backedBy(new JsonText(factory, text, selections).read(), limits);
    } catch (JsonProcessingException error) {
      throw new BadRecordException(JsonSyntax.explain(error, 1, text, factory));
    }
  }

  /** The caller may reuse the array afterwards. */
  public Notification read(byte[] utf8) {
    checkSize(utf8.length);
    // Jackson lets some ill-formed sequences through, and more of them in a string that it skips.
    if (!Utf8.isWellFormed(utf8)) {
      throw new BadRecordException(1, "the text is not UTF-8");
    }
    return readChecked(selections == null ? utf8 : utf8.clone());
  }

  /** Reads well-formed UTF-8 within the size limit, from an array that will never change. */
  Notification readChecked(byte[] utf8) {
    if (expectsManyKeys()) {
      // Jackson parses bytes directly only with its table of keys.
      return readCharacters(new String(utf8, UTF_8));
    }
    try {
      return Notification.backedBy(
          new JsonText(factories.usual(), utf8, selections).read(), limits);
    } catch (JsonProcessingException error) {
      // Only the parser of characters can say which character is wrong, and in which column.
      return readCharacters(new String(utf8, UTF_8));
    }
  }

  private void checkSize(int bytes) {
    if (bytes > limits.maxEventSize()) {
      throw new BadRecordException(1, BadRecordException.tooLarge(limits));
    }
  }

  private boolean expectsManyKeys() {
    return selections != null && selections.hasTooManyNames();
  }
}
