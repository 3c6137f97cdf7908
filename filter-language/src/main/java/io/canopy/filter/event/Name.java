package io.canopy.filter.event;

import io.canopy.filter.value.Recents;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The name of an attribute. Each of its dots may be a step into a nested object or part of a key,
 * so {@code a.b} finds its value in {@code {"a":{"b":1}}} and in {@code {"a.b":1}}.
 */
public final class Name implements Comparable<Name> {
  /** What {@link #read} returns where the value depends on the flat tuple. */
  public static final Object SEVERAL = new Object();

  /** Longer names are neither shared nor keep their splits, which take quadratic space. */
  private static final int SHORT = 256;

  private static final Recents<Name> RECENT = new Recents<>(11);

  private final String text;
  private final boolean dotted;
  private @Nullable List<Split> splits;

  /** One way to take a name apart: a key, and the name to look for under it. */
  public record Split(String key, Name rest) {}

  /** Is told what a name leads to in an event. */
  public interface Finder {
    void value(Object value);

    /** Meets a list, and may go on into any of its elements with {@link Name#descend}. */
    void list(ValueList list, @Nullable Name rest);
  }

  /** Adds the values that a name has in any flat tuple to a list. */
  public record Collector(List<Object> values) implements Finder {
    @Override
    public void value(Object value) {
      values.add(value);
    }

    @Override
    public void list(ValueList list, @Nullable Name rest) {
      for (int i = 0; i < list.elements().size(); i++) {
        descend(list.elements().get(i), rest, this);
      }
    }
  }

  private Name(String text) {
    this.text = text;
    this.dotted = text.indexOf('.') >= 0;
  }

  public static Name of(String text) {
    // Jackson interns the keys of events, as Java does literals, so a map finds these at once.
    return text.length() <= SHORT
        ? RECENT.share(new Name(text), name -> new Name(name.text.intern()))
        : new Name(text);
  }

  public String text() {
    return text;
  }

  /** Returns a split for each dot. */
  public Iterable<Split> splits() {
    if (text.length() > SHORT) {
      return () -> splitAtDots().iterator();
    }
    return shortSplits();
  }

  private List<Split> shortSplits() {
    List<Split> known = splits;
    if (known == null) {
      known = List.copyOf(splitAtDots().toList());
      splits = known; // A race only repeats the work: the list is immutable.
    }
    return known;
  }

  private Stream<Split> splitAtDots() {
    return IntStream.iterate(text.indexOf('.'), dot -> dot >= 0, dot -> text.indexOf('.', dot + 1))
        .mapToObj(this::splitAt);
  }

  private Split splitAt(int dot) {
    return new Split(text.substring(0, dot), new Name(text.substring(dot + 1)));
  }

  /** Returns the one value of this name, null if it is missing, or {@link #SEVERAL}. */
  public @Nullable Object read(Fields object) {
    Object found = object.apply(text);
    if (!(found instanceof String || found instanceof Number)) {
      found =
          found instanceof ValueList || found instanceof Scattered
              ? SEVERAL
              : found instanceof Fields ? null : found;
    }
    return dotted ? readNested(object, found) : found;
  }

  private @Nullable Object readNested(Fields object, @Nullable Object direct) {
    if (text.length() > SHORT) {
      return SEVERAL;
    }
    Object found = direct;
    List<Split> ways = shortSplits();
    for (int i = 0; i < ways.size(); i++) {
      Object content = object.apply(ways.get(i).key());
      if (content instanceof ValueList) {
        return SEVERAL;
      }
      Object nested = content instanceof Fields inner ? ways.get(i).rest().read(inner) : null;
      if (nested != null) {
        found = found == null ? nested : SEVERAL;
      }
    }
    return found;
  }

  /** Returns the values that this name has in any flat tuple. */
  public List<Object> values(Fields object) {
    return values(object, this);
  }

  /**
   * Returns all values that the rest of a name, null if none is left, leads to from some content.
   */
  public static List<Object> values(Object content, @Nullable Name name) {
    List<Object> values = new ArrayList<>();
    descend(content, name, new Collector(values));
    return values;
  }

  /** Follows this name in every way, as far as values and lists. */
  public void find(Fields object, Finder finder) {
    descend(object.apply(text), null, finder);
    if (dotted) {
      for (Split split : text.length() > SHORT ? longSplits(object) : shortSplits()) {
        descend(object.apply(split.key()), split.rest(), finder);
      }
    }
  }

  /** Trying each dot of a long name is quadratic, so this tries the object's keys, if few. */
  private Iterable<Split> longSplits(Fields object) {
    Collection<String> keys = object.keys();
    if (keys == null || keys.size() > text.length()) {
      return splits();
    }
    return keys.stream()
        .filter(key -> text.startsWith(key) && text.startsWith(".", key.length()))
        .map(key -> splitAt(key.length()))
        .toList();
  }

  /** Follows the rest of a name, null if none is left, from the content of a field. */
  public static void descend(@Nullable Object content, @Nullable Name rest, Finder finder) {
    if (content instanceof ValueList list) {
      finder.list(list, rest);
    } else if (content instanceof Fields object) {
      if (rest != null) {
        rest.find(object, finder);
      }
    } else if (content instanceof Scattered places && rest == null) {
      places.values().forEach(finder::value);
      places.lists().forEach(list -> finder.list(list, places.name()));
    } else if (content != null && rest == null) {
      finder.value(content);
    }
  }

  @Override
  public int compareTo(Name other) {
    return text.compareTo(other.text);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other || (other instanceof Name that && text.equals(that.text));
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  @Override
  public String toString() {
    return text;
  }
}
