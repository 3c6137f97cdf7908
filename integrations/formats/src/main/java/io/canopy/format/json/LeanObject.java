package io.canopy.format.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.google.common.collect.ImmutableSet;
import io.canopy.filter.event.Fields;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object of which all keys were read, but only the selected values. Any other value is
 * looked up in a full parse of the same text. A key always gets its value from the same one of the
 * two, because lists are compared by identity.
 */
final class LeanObject implements Fields {
  /** Room for the keys of most objects, so that their list seldom grows. */
  private static final int USUAL_KEYS = 16;

  private final JsonSelection selection;
  private final @Nullable Object[] contents;

  /** The keys that have any content, as they were met, so perhaps with repeats. */
  private final List<String> met;

  private final Supplier<Fields> whole;
  private @Nullable ImmutableSet<String> keys;

  private LeanObject(
      JsonSelection selection,
      @Nullable Object[] contents,
      List<String> met,
      Supplier<Fields> whole) {
    this.selection = selection;
    this.contents = contents;
    this.met = met;
    this.whole = whole;
  }

  /**
   * Reads the object that the parser has just opened. Gives up, with null, if a selected key is
   * repeated: that makes a list, whose earlier objects would have had to be read whole.
   */
  static @Nullable LeanObject read(
      JsonParser parser, JsonSelection selection, Supplier<Fields> whole) throws IOException {
    @Nullable Object[] contents = new Object[selection.size()];
    List<String> met = new ArrayList<>(USUAL_KEYS);
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      JsonToken token = parser.nextToken();
      JsonSelection.Branch branch = selection.branch(key);
      if (branch == null) {
        if (JsonTree.skip(parser, token)) {
          met.add(key);
        }
        continue;
      }
      Object content;
      if (contents[branch.slot()] != null) {
        return null;
      } else if (token == JsonToken.START_OBJECT && branch.below() != null) {
        content = read(parser, branch.below(), under(whole, key));
        if (content == null) {
          return null;
        }
      } else {
        content = JsonTree.content(parser, token);
      }
      if (content != null) {
        contents[branch.slot()] = content;
        met.add(key);
      }
    }
    return new LeanObject(selection, contents, met, whole);
  }

  private static Supplier<Fields> under(Supplier<Fields> outer, String key) {
    return () -> (Fields) requireNonNull(outer.get().apply(key));
  }

  @Override
  public @Nullable Object apply(String key) {
    JsonSelection.Branch branch = selection.branch(key);
    if (branch != null) {
      return contents[branch.slot()];
    }
    return keys().contains(key) ? whole.get().apply(key) : null;
  }

  @Override
  public ImmutableSet<String> keys() {
    ImmutableSet<String> known = keys;
    if (known == null) {
      known = ImmutableSet.copyOf(met);
      keys = known; // A race only repeats the work: the set is immutable.
    }
    return known;
  }
}
