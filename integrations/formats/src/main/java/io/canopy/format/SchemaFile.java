package io.canopy.format;

import io.canopy.filter.Schema;
import io.canopy.filter.schema.SchemaMistakes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;

/** Reads a schema, and places each of its mistakes in the file. */
final class SchemaFile {

  private SchemaFile() {}

  static Schema read(Collection<TypedLine> typed) throws FormatException {
    List<String> lines = new ArrayList<>();
    for (TypedLine line : typed) {
      lines.addAll(Collections.nCopies((int) line.number() - 1 - lines.size(), ""));
      lines.add(line.text());
    }
    try {
      return Schema.parse(String.join("\n", lines));
    } catch (SchemaMistakes mistakes) {
      throw new FormatException(
          mistakes.all().stream()
              .map(
                  bad ->
                      Problem.at(bad.line(), lines.get(bad.line() - 1), bad.index(), bad.reason()))
              .toList());
    }
  }
}
