package io.canopy.format;

import static java.util.Objects.requireNonNull;

import io.canopy.filter.Limits;
import io.canopy.filter.Notification;
import io.canopy.format.file.BadRecordException;
import io.canopy.format.json.JsonEventParser;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads an event from the text of one JSON object. Any number of threads may share an instance.
 *
 * <pre>{@code
 * JsonEvents lean = JsonEvents.selecting(index.attributes());
 * List<String> keys = index.match(lean.read(text));
 * }</pre>
 *
 * <p>An integer that fits 64 bits is exact, and any other number is the nearest double. A repeated
 * key is a list. Of the {@link Limits}, size and depth apply, and there are no others.
 */
public final class JsonEvents {
  private static final JsonEvents ALL = new JsonEvents(null, Limits.DEFAULT);

  private final @Nullable Set<String> attributes;
  private final JsonEventParser parser;

  private JsonEvents(@Nullable Set<String> attributes, Limits limits) {
    this.attributes = attributes;
    this.parser = new JsonEventParser(attributes, limits);
  }

  /** Returns the reader that builds each event whole. */
  public static JsonEvents all() {
    return ALL;
  }

  /**
   * Returns a reader that builds only these attributes and skips the rest.
   *
   * <p><b>Lean equals whole.</b> The set is only a hint: a lean event keeps its text, and parses it
   * again when first asked for something that was skipped. It refuses the same texts, too.
   *
   * <p>The cost of a read does not grow with the set. With more than a few hundred names, events
   * are read whole.
   *
   * @param attributes may be a live view. Each read calls its {@code size} and {@code hashCode} to
   *     notice a change, so those should be cheap, as they are for an index's attributes.
   */
  public static JsonEvents selecting(Set<String> attributes) {
    return new JsonEvents(requireNonNull(attributes), Limits.DEFAULT);
  }

  /** Returns a reader like this one, within other limits. */
  public JsonEvents withLimits(Limits limits) {
    return new JsonEvents(attributes, limits);
  }

  /**
   * Reads an event.
   *
   * @throws EventException if the text is not exactly one JSON object, or is past a limit
   */
  public Notification read(String text) {
    try {
      return parser.read(text);
    } catch (BadRecordException bad) {
      throw new EventException(bad.fault);
    }
  }

  /**
   * Reads an event from UTF-8. The caller may reuse the array afterwards.
   *
   * @throws EventException as {@link #read(String)} does, and if the bytes are not UTF-8
   */
  public Notification read(byte[] utf8) {
    try {
      return parser.read(utf8);
    } catch (BadRecordException bad) {
      throw new EventException(bad.fault);
    }
  }
}
