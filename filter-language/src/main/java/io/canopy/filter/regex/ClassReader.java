package io.canopy.filter.regex;

import io.canopy.filter.value.SyntaxError;
import io.canopy.filter.value.TextCursor;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads what stands for one character in a pattern: a literal, an escape or a class. */
final class ClassReader {
  /** Bounds the memory of a pattern that names large classes again and again. */
  private static final int MOST_RANGES = 500_000;

  private static final Pattern POSIX = Pattern.compile("\\[:(\\^?)(\\w{0,20}):]");
  private static final Pattern UNICODE =
      Pattern.compile("\\\\([pP])(?:\\{(\\^?)(\\w{1,40})}|(\\w))");
  private static final Pattern HEX =
      Pattern.compile("x(?:(\\p{XDigit}{2})|\\{0{0,8}((?:10|\\p{XDigit})?\\p{XDigit}{1,4})})");

  /** One digit alone would be a back-reference. */
  private static final Pattern OCTAL = Pattern.compile("0[0-7]{0,2}|[1-7][0-7]{1,2}");

  private final TextCursor in;
  private int ranges;

  ClassReader(TextCursor in) {
    this.in = in;
  }

  CodePoints read(boolean anyCase) {
    if (in.sees("[")) {
      return bracketed(anyCase);
    }
    CodePoints named = named(anyCase);
    return named != null ? named : cased(CodePoints.of(character()), anyCase, false);
  }

  /** Cases come before negation, so that {@code (?i)[^a]} refuses {@code A} too. */
  CodePoints cased(CodePoints set, boolean anyCase, boolean negated) {
    ranges += set.rangeCount();
    if (ranges > MOST_RANGES) {
      throw in.mistake("the pattern's classes are past the limit of " + MOST_RANGES + " ranges");
    }
    CodePoints cased = anyCase ? LetterCases.inAnyCase(set) : set;
    return negated ? cased.complement() : cased;
  }

  private CodePoints bracketed(boolean anyCase) {
    int start = in.index();
    in.take();
    boolean negated = in.skip("^");
    List<CodePoints> members = new ArrayList<>();
    do {
      if (in.isAtEnd()) {
        throw new SyntaxError(start, "this [ is never closed; write \\[ for the character");
      }
      CodePoints named = in.sees("[:") ? posix(anyCase) : named(anyCase);
      members.add(named != null ? named : cased(range(), anyCase, false));
    } while (!in.skip("]"));
    return cased(CodePoints.union(members), false, negated);
  }

  private CodePoints range() {
    int start = in.index();
    int first = character();
    int last = !in.sees("-]") && in.skip("-") && !in.isAtEnd() ? character() : first;
    if (last < first) {
      throw new SyntaxError(start, "this range runs backwards; write \\- for a hyphen");
    }
    return CodePoints.range(first, last);
  }

  private @Nullable CodePoints posix(boolean anyCase) {
    int start = in.index();
    MatchResult name = in.skip(POSIX);
    if (name == null) {
      return null;
    }
    CodePoints set = NamedClasses.posix(name.group(2));
    if (set == null) {
      throw new SyntaxError(start, name.group() + " is not a class such as [:alpha:] or [:digit:]");
    }
    return cased(set, anyCase, !name.group(1).isEmpty());
  }

  private @Nullable CodePoints named(boolean anyCase) {
    int letter = in.sees("\\") ? in.peek(1) : 0;
    CodePoints set =
        switch (letter) {
          case 'd', 'D' -> NamedClasses.DIGIT;
          case 's', 'S' -> NamedClasses.SPACE;
          case 'w', 'W' -> NamedClasses.WORD;
          default -> null;
        };
    if (set == null) {
      return letter == 'p' || letter == 'P' ? unicode(anyCase) : null;
    }
    in.take();
    return cased(set, anyCase, Character.isUpperCase(in.take()));
  }

  private CodePoints unicode(boolean anyCase) {
    int start = in.index();
    MatchResult name = in.skip(UNICODE);
    CodePoints set =
        name == null ? null : NamedClasses.unicode(name.group(name.group(3) != null ? 3 : 4));
    if (name == null || set == null) {
      throw new SyntaxError(
          start, "this is not a Unicode class such as \\pL, \\p{Lu} or \\p{Greek}");
    }
    return cased(set, anyCase, name.group(1).equals("P") != "^".equals(name.group(2)));
  }

  private int character() {
    int start = in.index();
    if (!in.skip("\\")) {
      return in.take();
    } else if (in.isAtEnd()) {
      throw new SyntaxError(start, "the pattern ends in a backslash; write \\\\ for the character");
    }
    MatchResult octal = Character.isDigit(in.peek(0)) ? in.skip(OCTAL) : null;
    MatchResult hex = octal == null && in.sees("x") ? in.skip(HEX) : null;
    if (octal != null) {
      return Integer.parseInt(octal.group(), 8);
    } else if (hex != null) {
      return Integer.parseInt(hex.group(hex.group(1) != null ? 1 : 2), 16);
    }
    int escaped = in.take();
    int control = "afnrtv".indexOf(escaped);
    if (control < 0 && Character.isLetterOrDigit(escaped)) {
      throw new SyntaxError(start, complaintOf(escaped));
    }
    return control < 0 ? escaped : "\007\f\n\r\t\013".charAt(control);
  }

  private static String complaintOf(int escaped) {
    String written = "\\" + Character.toString(escaped);
    return switch (escaped) {
      case '1', '2', '3', '4', '5', '6', '7', '8', '9', 'g', 'k' ->
          written + " is a back-reference" + RegexParser.NOT_LINEAR;
      case 'x', 'u' -> "write a code point as \\x7F or \\x{10FFFF}";
      case 'Z' -> "\\Z is not supported; \\z and $ are the end of the text";
      case 'C' -> "\\C is one byte, and texts have characters; write (?s:.) for one of those";
      default -> written + " is not an escape that can stand here";
    };
  }
}
