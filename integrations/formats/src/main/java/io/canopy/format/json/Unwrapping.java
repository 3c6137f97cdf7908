package io.canopy.format.json;

import io.canopy.filter.event.Fields;
import io.canopy.filter.event.Name;
import io.canopy.filter.event.Scattered;
import io.canopy.filter.event.ValueList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Puts the JSON that one attribute holds in the place of its text. */
public record Unwrapping(Name attribute, EmbeddedJson json) {
  /** An object with other contents under some of its keys. */
  private record Replaced(Fields original, Map<String, Optional<Object>> contents)
      implements Fields {
    @Override
    public @Nullable Object apply(String key) {
      Optional<Object> content = contents.get(key);
      return content == null ? original.apply(key) : content.orElse(null);
    }

    @Override
    public @Nullable Collection<String> keys() {
      return original.keys();
    }

    @Override
    public boolean hasAliases() {
      return original.hasAliases();
    }
  }

  /** Returns the event with the attribute opened, or throws {@link BadRecordException}. */
  public Fields applyTo(Fields event) {
    return inObject(event, attribute);
  }

  private Fields inObject(Fields object, Name name) {
    Map<String, Optional<Object>> contents = new HashMap<>(2);
    contents.put(name.text(), Optional.ofNullable(inContent(object.apply(name.text()), null)));
    for (Name.Split split : name.splits()) {
      contents.put(
          split.key(), Optional.ofNullable(inContent(object.apply(split.key()), split.rest())));
    }
    return new Replaced(object, contents);
  }

  private @Nullable Object inContent(@Nullable Object content, @Nullable Name rest) {
    if (content instanceof ValueList list) {
      return ValueList.of(
          list.elements().stream().map(element -> inContent(element, rest)).toList());
    } else if (content instanceof Scattered && rest == null) {
      return inContent(ValueList.of(Name.values(content, null)), null);
    } else if (content instanceof Fields object) {
      return rest == null ? object : inObject(object, rest);
    }
    return content == null || rest != null ? content : json.open(attribute.text(), content);
  }
}
