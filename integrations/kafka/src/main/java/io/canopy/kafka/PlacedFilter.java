package io.canopy.kafka;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import com.google.common.base.Enums;
import com.google.common.io.ByteArrayDataOutput;
import com.google.common.primitives.ImmutableIntArray;
import io.canopy.filter.Filter;
import io.canopy.filter.FilterWarning;
import io.canopy.filter.Limits;
import io.canopy.filter.Schema;
import io.canopy.format.Dialect;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/** A subscriber's text, and all the shards that hold it. */
record PlacedFilter(ImmutableIntArray shards, String dialect, String text) {
  static final PlacedFilter NONE = new PlacedFilter(ImmutableIntArray.of(), "", "");

  /** Throws an {@link IllegalArgumentException} with the reason, if the text is no filter. */
  static Filter parse(String dialect, String text, Consumer<FilterWarning> warnings) {
    Dialect known = Enums.getIfPresent(Dialect.class, Ascii.toUpperCase(dialect.strip())).orNull();
    if (known == null) {
      throw new IllegalArgumentException(
          "the selector-dialect '" + dialect + "' is not selector, pattern or telescope");
    }
    checkArgument(
        known == Dialect.PATTERN || !text.stripLeading().startsWith("{"),
        "a JSON pattern needs the header selector-dialect:pattern");
    return text.isBlank() ? Filter.all() : known.parse(text, Schema.NONE, Limits.DEFAULT, warnings);
  }

  Filter filter() {
    return parse(dialect, text, unused -> {});
  }

  void write(ByteArrayDataOutput out) {
    Wire.write(out, shards);
    Wire.write(out, dialect);
    Wire.write(out, text);
  }

  static PlacedFilter read(ByteBuffer in) {
    return new PlacedFilter(Wire.readShards(in), Wire.readText(in), Wire.readText(in));
  }
}
