package io.canopy.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import io.canopy.filter.Filter;
import io.canopy.filter.FilterException;
import io.canopy.filter.FilterWarning;
import io.canopy.filter.Limits;
import io.canopy.filter.Schema;
import io.canopy.filter.formula.Proposition;
import io.canopy.filter.internal.Internals;
import io.canopy.filter.value.SyntaxError;
import io.canopy.format.dialect.Attributes;
import io.canopy.format.dialect.PatternParser;
import io.canopy.format.dialect.TeleScopeParser;
import io.canopy.format.json.JsonSyntax;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Consumer;

/**
 * A notation that filters are read from. Each gives the {@link Filter} that the equivalent selector
 * gives, so matching, covering and merging work across them. Any number of threads may parse at
 * once.
 *
 * <pre>{@code
 * Filter filter = Dialect.PATTERN.parse("{\"price\": [{\"numeric\": [\">\", 100]}]}");
 * filter.equals(Dialect.TELESCOPE.parse("price > 100"));   // true
 * }</pre>
 */
public enum Dialect {
  /** The selectors of {@link Filter#parse(String)}. */
  SELECTOR,

  /** The JSON patterns of Amazon EventBridge and Event Ruler. */
  PATTERN,

  /** TeleScope queries, such as {@code ORIGIN = IGP & PREFIX m 10.0.0.0/8}. */
  TELESCOPE;

  /** The pattern parser counts levels itself, because Jackson would not tell the place. */
  private static final JsonFactory JSON = JsonSyntax.factory(Integer.MAX_VALUE);

  /**
   * Reads a filter.
   *
   * @throws FilterException if the text is no filter, or is past the {@link Limits#DEFAULT limits}
   */
  public Filter parse(String text) {
    return parse(text, Schema.NONE, Limits.DEFAULT);
  }

  /**
   * Reads a filter against a schema, which may be {@link Schema#NONE}, within other limits.
   *
   * @throws FilterException also if a name is not in the schema, or is used as another type
   */
  public Filter parse(String text, Schema schema, Limits limits) {
    if (this == SELECTOR) {
      return Filter.parse(text, schema, limits);
    }
    int longest = limits.maxFilterLength();
    if (text.length() > longest) {
      throw new FilterException(
          text, longest, "the filter is longer than the limit of " + longest + " characters");
    }
    Attributes attributes = new Attributes(Internals.declarationsOf(schema), limits);
    try {
      Proposition condition =
          this == PATTERN ? pattern(text, attributes) : TeleScopeParser.parse(text, attributes);
      return Internals.filterOf(condition.when(true));
    } catch (SyntaxError error) {
      throw new FilterException(text, error.offset(), error.reason());
    }
  }

  /**
   * Reads a filter, and tells of its {@linkplain FilterWarning warnings}. Only selectors have any.
   *
   * @throws FilterException as {@link #parse(String, Schema, Limits)} does
   */
  public Filter parse(
      String text, Schema schema, Limits limits, Consumer<? super FilterWarning> warnings) {
    return this == SELECTOR
        ? Filter.parse(text, schema, limits, warnings)
        : parse(text, schema, limits);
  }

  private static Proposition pattern(String text, Attributes attributes) {
    try (JsonParser json = JSON.createParser(text)) {
      return PatternParser.parse(json, attributes);
    } catch (JsonProcessingException error) {
      JsonLocation place = error.getLocation();
      int offset = place == null ? 0 : (int) place.getCharOffset();
      throw new SyntaxError(
          Math.max(0, Math.min(offset, text.length())),
          JsonSyntax.explain(error, 1, text, JSON).reason());
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }
}
