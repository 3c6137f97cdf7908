package io.canopy.format.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.canopy.filter.event.Fields;
import java.io.IOException;
import java.util.Collection;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object of which only the selected keys were read. Any other key is looked up in a full
 * parse of the same text. A key always gets its value from the same one of the two, because lists
 * are compared by identity.
 */
final class LeanObject implements Fields {
  private final JsonSelection selection;
  private final @Nullable Object[] contents;
  private final Supplier<Fields> whole;

  private LeanObject(JsonSelection selection, @Nullable Object[] contents, Supplier<Fields> whole) {
    this.selection = selection;
    this.contents = contents;
    this.whole = whole;
  }

  /**
   * Reads the object that the parser has just opened. Gives up, with null, if a selected key is
   * repeated: that makes a list, whose earlier objects would have had to be read whole.
   */
  static @Nullable LeanObject read(
      JsonParser parser, JsonSelection selection, Supplier<Fields> whole) throws IOException {
    @Nullable Object[] contents = new Object[selection.size()];
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      JsonToken token = parser.nextToken();
      JsonSelection.Branch branch = selection.branch(key);
      if (branch == null) {
        parser.skipChildren();
      } else if (contents[branch.slot()] != null) {
        return null;
      } else if (token == JsonToken.START_OBJECT && branch.below() != null) {
        LeanObject inner = read(parser, branch.below(), under(whole, key));
        if (inner == null) {
          return null;
        }
        contents[branch.slot()] = inner;
      } else {
        contents[branch.slot()] = JsonTree.content(parser, token);
      }
    }
    return new LeanObject(selection, contents, whole);
  }

  private static Supplier<Fields> under(Supplier<Fields> outer, String key) {
    return () -> (Fields) requireNonNull(outer.get().apply(key));
  }

  @Override
  public @Nullable Object apply(String key) {
    JsonSelection.Branch branch = selection.branch(key);
    return branch != null ? contents[branch.slot()] : whole.get().apply(key);
  }

  @Override
  public @Nullable Collection<String> keys() {
    return whole.get().keys();
  }
}
