package io.canopy.cli.thin;

import com.google.common.base.CharMatcher;
import io.canopy.cli.option.TypedFileOptions;
import io.canopy.cli.terminal.BadInputException;
import io.canopy.cli.terminal.Terminal;
import io.canopy.cli.terminal.Wording;
import io.canopy.filter.FilterException;
import io.canopy.format.Problem;
import io.canopy.format.TypedLine;
import io.canopy.routing.thin.Specification;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a file with one {@code name: specification} a line, named as in a filter file. */
final class SpecificationFile {
  /** A colon in a specification stands in quotes, and after a bracket. */
  private static final Pattern NAME =
      Pattern.compile("\\s*+(?:\"([^\"]*+)\"\\s*+|([^:(]*+(?:\\([^:'\"]*+)?)):");

  private final Terminal terminal;
  private final String file;
  private final TypedFileOptions typed;
  private final Map<String, Specification> specifications = new LinkedHashMap<>();
  private final Map<String, Long> lineByName = new HashMap<>();
  private long line;
  private long badLines;

  SpecificationFile(Terminal terminal, String file, TypedFileOptions typed) {
    this.terminal = terminal;
    this.file = file;
    this.typed = typed;
  }

  /** Returns the specifications in file order, or lists every bad line and stops the command. */
  Map<String, Specification> read() throws BadInputException {
    for (TypedLine each : typed.lines(terminal, file, "specifications")) {
      line = each.number();
      add(each.text());
    }
    if (badLines > 0) {
      throw new BadInputException("stopped by " + Wording.count(badLines, "bad specification"));
    }
    return specifications;
  }

  private void add(String text) {
    Matcher label = NAME.matcher(text);
    int start = label.lookingAt() ? label.end() : 0;
    String name =
        start == 0
            ? Long.toString(line)
            : label.group(1) != null
                ? label.group(1)
                : CharMatcher.whitespace().trimFrom(label.group(2));
    Long earlier = lineByName.putIfAbsent(name, line);
    if (name.isEmpty()) {
      refuse(text, 0, "write a name before the colon, or no colon");
    } else if (earlier != null) {
      refuse(
          text, 0, "line %s already has the name %s; give each its own".formatted(earlier, name));
    } else {
      try {
        specifications.put(name, Specification.parse(text.substring(start), typed.limits()));
      } catch (FilterException mistake) {
        refuse(text, text.offsetByCodePoints(start, mistake.column() - 1), mistake.reason());
      }
    }
  }

  private void refuse(String text, int index, String reason) {
    FilterException placed = new FilterException(text, index, reason);
    Problem problem = new Problem(line, placed.column(), reason, placed.excerpt());
    badLines++;
    terminal.tell(Wording.problem(file, "error", problem));
  }
}
