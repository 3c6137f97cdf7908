package io.canopy.filter.schema;

import com.google.common.base.Ascii;
import io.canopy.filter.event.Fields;
import io.canopy.filter.event.Name;
import io.canopy.filter.logic.Unions;
import io.canopy.filter.notation.Literals;
import io.canopy.filter.notation.Spelling;
import io.canopy.filter.notation.Vocabulary;
import io.canopy.filter.set.Gaps;
import io.canopy.filter.set.Line;
import io.canopy.filter.set.ValueSet;
import io.canopy.filter.value.Null;
import java.time.Instant;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The declarations of a schema, by name. With none, everything is allowed. */
public record Declarations(Map<String, Declaration> byName) implements Vocabulary, Unions.Advice {
  public Set<String> names() {
    return Collections.unmodifiableSet(byName.keySet());
  }

  @Override
  public @Nullable String objection(String name, Line line, @Nullable Object sought) {
    Declaration declared = byName.get(name);
    if (declared == null) {
      return byName.isEmpty()
          ? null
          : "the schema has no attribute " + Literals.name(name) + suggestion(name);
    }
    Type type = declared.type();
    if (!type.allows(line)) {
      return "%s is declared as %s, and cannot be read as %s"
          .formatted(
              Literals.name(name),
              type,
              line == Line.TEXT ? "text" : "a " + Ascii.toLowerCase(line.name()));
    }
    return sought == null || sought instanceof Instant || type.holds(sought)
        ? null
        : "%s is declared as %s, which %s is not"
            .formatted(Literals.name(name), type, Literals.print(sought));
  }

  @Override
  public boolean declares(String name) {
    return byName.containsKey(name);
  }

  private String suggestion(String name) {
    return byName.keySet().stream()
        .filter(known -> known.startsWith(name + "-"))
        .findFirst()
        .or(() -> Spelling.nearest(name, byName.keySet()))
        .map(known -> "; did you mean " + Literals.name(known) + "?")
        .orElse("");
  }

  /** Throws {@link IllegalArgumentException} if a value of the event breaks its declaration. */
  public void check(Fields event) {
    for (Declaration declared : byName.values()) {
      for (Object value : declared.name().values(event)) {
        if (value != Null.VALUE && !declared.holds(value)) {
          String shown = Ascii.truncate(value.toString(), 60, "...");
          throw new IllegalArgumentException(
              "%s is %s, but the schema declares it as %s"
                  .formatted(
                      Literals.name(declared.name().text()),
                      value instanceof CharSequence ? Literals.string(shown) : shown,
                      declared.describe()));
        }
      }
    }
  }

  @Override
  public boolean allowsUniting(Name name) {
    Declaration declared = byName.get(name.text());
    return declared == null || !declared.noMerge();
  }

  @Override
  public ValueSet closeGaps(Name name, ValueSet set) {
    Declaration declared = byName.get(name.text());
    if (declared == null) {
      return set;
    }
    return switch (declared.type()) {
      case INT -> Gaps.closeForIntegers(set);
      case IP -> Gaps.closeForAddresses(set);
      default -> set;
    };
  }
}
