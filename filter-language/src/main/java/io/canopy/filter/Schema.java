package io.canopy.filter;

import io.canopy.filter.schema.Declarations;
import io.canopy.filter.schema.SchemaText;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The names and types of a stream's attributes. With a schema, a mistyped name or literal is
 * refused when a filter is parsed, an event can be checked, and more merges are exact. Immutable.
 *
 * <p>Its text has one attribute a line. Blank lines and those that start with {@code #} are
 * skipped.
 *
 * <pre>
 * volume: int 0..
 * price: number 0..10000
 * tenant: string never-widen
 * "trade id": string no-merge
 * </pre>
 *
 * <p>The types are {@code int}, {@code number}, {@code string}, {@code boolean}, {@code ip}, {@code
 * network} and {@code time}. Numbers and times may have bounds, both included, of which one may be
 * left out. Merging never unites the values of a {@code no-merge} attribute, and never lets through
 * more of a {@code never-widen} attribute than was asked for.
 */
public final class Schema {
  /** The schema that declares nothing, and allows every filter and event. */
  public static final Schema NONE = new Schema(new Declarations(Map.of()));

  private final Declarations declarations;

  private Schema(Declarations declarations) {
    this.declarations = declarations;
  }

  Declarations declarations() {
    return declarations;
  }

  /**
   * Reads a schema.
   *
   * @throws IllegalArgumentException with one line for each bad one, as {@code line 3: cause}
   */
  public static Schema parse(String text) {
    return new Schema(SchemaText.parse(text));
  }

  /** Returns the declared names, in the order of their lines. */
  public Set<String> attributes() {
    return declarations.names();
  }

  /**
   * Checks that each value of a declared attribute is of its type and within its bounds. An
   * attribute may be null or missing, and the event may have others.
   *
   * @throws IllegalArgumentException naming the attribute, the value and what it should be
   */
  public void check(Notification event) {
    declarations.check(event.fields());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Schema that && declarations.equals(that.declarations);
  }

  @Override
  public int hashCode() {
    return declarations.hashCode();
  }

  /** Returns text that parses to an equal schema. */
  @Override
  public String toString() {
    return SchemaText.print(declarations);
  }
}
