package io.canopy.cli.terminal;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import io.canopy.format.FormatException;
import io.canopy.format.Problem;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Locale;
import java.util.stream.Collectors;

/** How the commands spell places, counts and users' names. */
public final class Wording {
  private Wording() {}

  /** Returns {@code file:line:column: label: reason}, as editors read it, and any excerpt. */
  public static String problem(String file, String label, Problem problem) {
    String column = problem.column() > 0 ? ":" + problem.column() : "";
    String excerpt = problem.excerpt().isEmpty() ? "" : "\n" + problem.excerpt().indent(4);
    return "%s%s: %s: %s%s"
        .formatted(
            place(file, problem.line()),
            column,
            label,
            oneLine(problem.reason()),
            excerpt.stripTrailing());
  }

  public static String place(String file, long line) {
    return file(file) + ":" + line;
  }

  /** Says why no more of a file can be read. */
  public static String failure(String file, IOException failure) {
    if (failure instanceof FormatException format) {
      return format.problems().stream()
          .map(problem -> problem(file, "error", problem))
          .collect(Collectors.joining("\n"));
    } else if (failure instanceof FileNotFoundException) {
      return "canopy: cannot open " + failure.getMessage();
    }
    String cause = failure instanceof EOFException ? "it is cut short" : failure.getMessage();
    return file(file) + ": error: cannot read the file: " + cause;
  }

  public static String file(String file) {
    return file.equals(Terminal.STANDARD_INPUT) ? "(standard input)" : file;
  }

  /** Keeps users' text from breaking a line of output, or from steering a terminal. */
  public static String oneLine(String text) {
    return CharMatcher.javaIsoControl().replaceFrom(text, ' ');
  }

  /** Spells {@code DAY_FIRST} as {@code day-first}. */
  public static String constant(Enum<?> constant) {
    return Ascii.toLowerCase(constant.name()).replace('_', '-');
  }

  public static String count(long number, String noun) {
    return count(number, noun, noun + "s");
  }

  public static String count(long number, String one, String many) {
    return String.format(Locale.ROOT, "%,d %s", number, number == 1 ? one : many);
  }
}
