package io.canopy.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.google.common.base.Utf8;
import io.canopy.filter.Limits;
import io.canopy.filter.Notification;
import io.canopy.filter.value.Texts;
import io.canopy.format.file.BadRecordException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Parses one JSON object as an event, or throws {@link BadRecordException}. Threads may share it.
 */
public final class JsonEventParser {
  private static final JsonFactory DEFAULT_FACTORY = JsonSyntax.factory(Limits.DEFAULT.maxDepth());

  private static final int MOST_BYTES_IN_A_CHAR = 3;

  /** Jackson skips bytes faster than characters, which pays for encoding a longer text. */
  private static final int QUICKER_AS_BYTES = 256;

  private final @Nullable Set<String> attributes;
  private final Limits limits;
  private final JsonFactory factory;
  private volatile Snapshot snapshot = new Snapshot(-1, 0, null);

  /** A selection, and the size and hash that the attributes had just before it was made. */
  private record Snapshot(int size, int hash, @Nullable JsonSelection selection) {}

  /** Builds only the given attributes, or with null all of them. */
  public JsonEventParser(@Nullable Set<String> attributes, Limits limits) {
    this.attributes = attributes;
    this.limits = limits;
    this.factory =
        limits.maxDepth() == Limits.DEFAULT.maxDepth()
            ? DEFAULT_FACTORY
            : JsonSyntax.factory(limits.maxDepth());
  }

  public Notification read(String text) {
    checkSize(text.length());
    if (text.length() > Math.min(QUICKER_AS_BYTES, limits.maxEventSize() / MOST_BYTES_IN_A_CHAR)) {
      byte[] utf8 = text.getBytes(UTF_8);
      checkSize(utf8.length);
      if (Texts.isWellFormed(text)) {
        return readChecked(utf8);
      }
    }
    return readCharacters(text);
  }

  private Notification readCharacters(String text) {
    try {
      return Notification.backedBy(new JsonText(factory, text).read(selection()), limits);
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
    return readChecked(attributes == null ? utf8 : utf8.clone());
  }

  /** Reads well-formed UTF-8 within the size limit, from an array that will never change. */
  Notification readChecked(byte[] utf8) {
    try {
      return Notification.backedBy(new JsonText(factory, utf8).read(selection()), limits);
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

  private @Nullable JsonSelection selection() {
    if (attributes == null) {
      return null;
    }
    int size = attributes.size();
    int hash = attributes.hashCode();
    Snapshot known = snapshot;
    if (known.size() != size || known.hash() != hash) {
      known = new Snapshot(size, hash, JsonSelection.of(attributes));
      snapshot = known;
    }
    return known.selection();
  }
}
