package io.canopy.cli.inspect;

import com.google.common.base.Ascii;
import io.canopy.cli.terminal.JsonLine;
import io.canopy.cli.terminal.Wording;
import io.canopy.format.Problem;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * What {@code check} has to say of one filter.
 *
 * @param by the filter that makes it needless, if there is one
 */
record Finding(String filter, Kind kind, @Nullable String by, Problem problem) {
  enum Kind {
    INVALID,
    UNSATISFIABLE,
    DUPLICATE,
    COVERED;

    @Override
    public String toString() {
      return Ascii.toLowerCase(name());
    }
  }

  String inWords(String file) {
    return Wording.problem(file, kind.toString(), problem);
  }

  String inJson() throws IOException {
    return JsonLine.of(
        json -> {
          json.writeStringField("filter", filter);
          json.writeStringField("finding", kind.toString());
          if (by != null) {
            json.writeStringField("by", by);
          }
          json.writeStringField("message", problem.reason());
          json.writeNumberField("line", problem.line());
          if (problem.column() > 0) {
            json.writeNumberField("column", problem.column());
          }
        });
  }
}
