package io.canopy.filter.schema;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import io.canopy.filter.event.Name;
import io.canopy.filter.schema.SchemaMistakes.Mistake;
import io.canopy.filter.set.Cut;
import io.canopy.filter.set.Interval;
import io.canopy.filter.set.Line;
import io.canopy.filter.value.Untyped;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and writes the text of a schema. */
public final class SchemaText {
  private static final String NO_MERGE = "no-merge";
  private static final String NEVER_WIDEN = "never-widen";
  private static final Pattern LINE =
      Pattern.compile(
          "(?:\"(?<quoted>(?:[^\"]++|\"\")*+)\"|(?<plain>[^\":][^:]*))\\s*:(?<words>.*)");
  private static final Splitter WORDS = Splitter.on(Pattern.compile("[\\s,]+")).omitEmptyStrings();
  private static final List<String> TYPES = Stream.of(Type.values()).map(Type::toString).toList();

  private SchemaText() {}

  /** A fault in a line, and the word that it lies in, if it lies in one. */
  private static final class Fault extends RuntimeException {
    final @Nullable String word;

    Fault(@Nullable String word, String reason) {
      super(reason, null, false, false);
      this.word = word;
    }

    Mistake in(int number, String line) {
      int index = word == null ? 0 : Ascii.toLowerCase(line).indexOf(word, line.indexOf(':'));
      return new Mistake(number, Math.max(0, index), String.valueOf(getMessage()));
    }
  }

  /** Reads all lines, or throws {@link SchemaMistakes} with each bad one. */
  public static Declarations parse(String text) {
    Map<String, Declaration> byName = new LinkedHashMap<>();
    List<Mistake> mistakes = new ArrayList<>();
    List<String> lines = text.lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i).strip();
      if (line.isEmpty() || line.startsWith("#")) {
        continue;
      }
      try {
        Declaration declared = declaration(line);
        String name = declared.name().text();
        check(byName.putIfAbsent(name, declared) == null, null, name + " is declared twice");
      } catch (Fault fault) {
        mistakes.add(fault.in(i + 1, lines.get(i)));
      }
    }
    if (!mistakes.isEmpty()) {
      throw new SchemaMistakes(mistakes);
    }
    return new Declarations(byName);
  }

  private static void check(boolean holds, @Nullable String word, String reason) {
    if (!holds) {
      throw new Fault(word, reason);
    }
  }

  private static Declaration declaration(String line) {
    Matcher parts = LINE.matcher(line);
    check(parts.matches(), null, "expected a name, a colon and a type, as in 'volume: int'");
    String quoted = parts.group("quoted");
    String name = quoted == null ? parts.group("plain").strip() : quoted.replace("\"\"", "\"");
    List<String> words =
        new ArrayList<>(
            WORDS.splitToList(
                Ascii.toLowerCase(parts.group("words")).replaceAll("\\s+\\.\\.\\s+", "..")));
    Type type = type(words.isEmpty() ? "" : words.remove(0));
    boolean noMerge = words.remove(NO_MERGE);
    boolean neverWiden = words.remove(NEVER_WIDEN);
    Interval bounds =
        !words.isEmpty() && words.get(0).contains("..")
            ? bounds(type, words.remove(0))
            : new Interval(type.line(), Cut.FIRST, Cut.LAST);
    String rest = String.join(" ", words);
    check(
        words.isEmpty(),
        rest,
        "unexpected '%s'; after the type may come bounds such as 0..100, %s and %s"
            .formatted(rest, NO_MERGE, NEVER_WIDEN));
    return new Declaration(Name.of(name), type, bounds, noMerge, neverWiden);
  }

  private static Type type(String word) {
    check(
        TYPES.contains(word),
        word.isEmpty() ? null : word,
        "'%s' is not a type; the types are %s".formatted(word, String.join(", ", TYPES)));
    return Type.valueOf(Ascii.toUpperCase(word));
  }

  private static Interval bounds(Type type, String text) {
    Line line = type.line();
    check(line == Line.NUMBER || line == Line.TIME, null, "only numbers and times have bounds");
    String low = text.substring(0, text.indexOf(".."));
    String high = text.substring(low.length() + 2);
    Cut lower = low.isEmpty() ? Cut.FIRST : Cut.below(line, bound(type, low));
    Cut upper = high.isEmpty() ? Cut.LAST : Cut.above(line, bound(type, high));
    check(
        Cut.compare(line, lower, upper) < 0,
        null,
        "the lower bound of " + text + " is above the upper");
    return new Interval(line, lower, upper);
  }

  private static Object bound(Type type, String text) {
    Object value = requireNonNull(Untyped.of(text));
    Object place = type.line().read(value);
    boolean endless = place instanceof Double real && real.isInfinite();
    if (place == null || !type.holds(value) || endless) {
      throw new Fault(text, "the bound '%s' is no %s".formatted(text, type));
    }
    return place;
  }

  public static String print(Declarations declarations) {
    StringBuilder text = new StringBuilder();
    declarations
        .byName()
        .forEach(
            (name, declared) ->
                text.append(name.matches("[\\w.]+") ? name : '"' + name.replace("\"", "\"\"") + '"')
                    .append(": ")
                    .append(declared.describe())
                    .append(declared.noMerge() ? " " + NO_MERGE : "")
                    .append(declared.neverWiden() ? " " + NEVER_WIDEN : "")
                    .append('\n'));
    return text.toString();
  }
}
