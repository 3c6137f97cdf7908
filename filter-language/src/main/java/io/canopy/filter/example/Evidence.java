package io.canopy.filter.example;

import com.google.common.base.Ascii;
import io.canopy.filter.event.Fields;
import io.canopy.filter.event.Name;
import io.canopy.filter.formula.Constraint;
import io.canopy.filter.formula.Formula;
import io.canopy.filter.notation.Literals;
import io.canopy.filter.set.Line;
import io.canopy.filter.set.View;
import io.canopy.filter.value.Null;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Says what an event has for the attributes that a condition reads. */
public final class Evidence {
  private static final int MOST_VALUES = 8;
  private static final int LONGEST_VALUE = 60;

  private Evidence() {}

  /** Returns a phrase on one line, such as {@code weight is '12 kg', not a number}. */
  public static String of(Formula condition, Fields event) {
    Set<Name> names = new TreeSet<>();
    condition.forEachName(names::add);
    View view = condition instanceof Constraint c ? c.values().view() : Line.PRESENCE;
    return names.stream()
        .map(name -> Literals.name(name.text()) + " is " + describe(name.values(event), view))
        .collect(Collectors.joining("; "));
  }

  private static String describe(List<Object> values, View view) {
    if (values.isEmpty()) {
      return "missing";
    }
    String shown =
        values.stream().limit(MOST_VALUES).map(Evidence::show).collect(Collectors.joining(", "));
    if (values.size() > 1) {
      shown = "[" + shown + (values.size() > MOST_VALUES ? ", ...]" : "]");
    }
    boolean isOtherType =
        view != Line.PRESENCE
            && values.stream().allMatch(value -> value != Null.VALUE && view.read(value) == null);
    String type = view.readsAllText() ? "text" : "a " + Ascii.toLowerCase(view.line().name());
    return isOtherType ? shown + ", not " + type : shown;
  }

  private static String show(Object value) {
    String text = Ascii.truncate(value.toString(), LONGEST_VALUE, "...");
    return value instanceof CharSequence ? Literals.string(text) : text;
  }
}
