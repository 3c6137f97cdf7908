package io.canopy.filter.regex;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.common.primitives.Ints;
import io.canopy.filter.value.SyntaxError;
import io.canopy.filter.value.TextCursor;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads RE2's syntax by recursive descent. */
public final class RegexParser {
  static final String NOT_LINEAR = ", which cannot be matched in linear time";

  private static final int MOST_STEPS = 100_000;
  private static final int MOST_REPEATS = 1000;
  private static final int DEEPEST = 200;

  private static final Pattern COUNTS = Pattern.compile("\\{(0|[1-9]\\d*+)(,(0|[1-9]\\d*+)?)?}");
  private static final Pattern NAME = Pattern.compile("\\?P?<\\w++>");
  private static final Pattern FLAGS = Pattern.compile("\\?([imsU]*+)(?:-([imsU]++))?([:)])");
  private static final Pattern LOOK_AROUND = Pattern.compile("\\?<?[=!]");

  private final TextCursor in;
  private final ClassReader classes;
  private int depth;

  /** The steps of all that has been read. */
  private long steps;

  /** The letters of the flags that are set. */
  private String flags = "";

  private RegexParser(String pattern) {
    in = new TextCursor(pattern);
    classes = new ClassReader(in);
  }

  /** Reads a pattern, or throws a {@link SyntaxError} with an index into it. */
  public static RegexNode parse(String pattern) {
    RegexParser parser = new RegexParser(pattern);
    RegexNode whole = parser.options();
    if (!parser.in.isAtEnd()) {
      throw parser.in.mistake("no bracket is open; write \\) for the character");
    }
    return whole;
  }

  private RegexNode options() {
    List<RegexNode> options = new ArrayList<>(List.of(sequence()));
    while (in.skip("|")) {
      count(1, in.index());
      options.add(sequence());
    }
    return options.size() == 1 ? options.get(0) : new RegexNode.Either(options);
  }

  private RegexNode sequence() {
    List<RegexNode> parts = new ArrayList<>();
    for (boolean repeated = false; !in.isAtEnd() && !in.sees("|") && !in.sees(")"); ) {
      int start = in.index();
      int[] counts = counts();
      if (counts == null) {
        addAtoms(parts);
      } else if (parts.isEmpty()) {
        throw new SyntaxError(
            start,
            "there is nothing to repeat here; write .* for any text, or \\ before the character");
      } else if (repeated) {
        throw new SyntaxError(start, "this repeats a repeat; put the first one in (brackets)");
      } else {
        RegexNode body = parts.remove(parts.size() - 1);
        RegexNode repeat = new RegexNode.Repeat(body, counts[0], counts[1]);
        count(repeat.steps - body.steps, start);
        parts.add(repeat);
        in.skip("?");
      }
      repeated = counts != null;
    }
    count(parts.isEmpty() ? 1 : 0, in.index());
    return parts.size() == 1 ? parts.get(0) : new RegexNode.InTurn(parts);
  }

  private void count(long more, int start) {
    steps += more;
    if (steps > MOST_STEPS) {
      throw new SyntaxError(
          start,
          "with its repeats written out, the pattern is past the limit of "
              + MOST_STEPS
              + " steps");
    }
  }

  /** Reads the least and the most times of a repeat, or returns null if none comes next. */
  private int @Nullable [] counts() {
    int start = in.index();
    if (in.sees("*") || in.sees("+") || in.sees("?")) {
      int sign = in.take();
      return new int[] {sign == '+' ? 1 : 0, sign == '?' ? 1 : RegexNode.Repeat.UNBOUNDED};
    }
    MatchResult counts = in.sees("{") ? in.skip(COUNTS) : null;
    if (counts == null) {
      return null;
    }
    int least = times(counts.group(1), start);
    String last = counts.group(counts.group(2) == null ? 1 : 3);
    int most = last == null ? RegexNode.Repeat.UNBOUNDED : times(last, start);
    if (most < least) {
      throw new SyntaxError(start, "this repeat's greatest count is below its least");
    }
    return new int[] {least, most};
  }

  private static int times(String digits, int start) {
    Integer times = Ints.tryParse(digits);
    if (times == null || times > MOST_REPEATS) {
      throw new SyntaxError(start, "this repeat is past the limit of " + MOST_REPEATS + " times");
    }
    return times;
  }

  /** Adds one atom, or none for flags, or any number for a quoted text. */
  private void addAtoms(List<RegexNode> parts) {
    if (in.sees("(")) {
      addGroup(parts);
    } else if (in.skip("\\Q")) {
      while (!in.isAtEnd() && !in.skip("\\E")) {
        count(1, in.index());
        parts.add(new RegexNode.One(classes.cased(CodePoints.of(in.take()), isSet('i'), false)));
      }
    } else {
      count(1, in.index());
      Anchor anchor = anchor();
      parts.add(anchor != null ? new RegexNode.At(anchor) : new RegexNode.One(oneCharacter()));
    }
  }

  private CodePoints oneCharacter() {
    if (in.skip(".")) {
      return isSet('s') ? CodePoints.ALL : NamedClasses.NO_NEWLINE;
    }
    return classes.read(isSet('i'));
  }

  private @Nullable Anchor anchor() {
    if (in.skip("^")) {
      return isSet('m') ? Anchor.LINE_START : Anchor.TEXT_START;
    } else if (in.skip("$")) {
      return isSet('m') ? Anchor.LINE_END : Anchor.TEXT_END;
    } else if (in.skip("\\A")) {
      return Anchor.TEXT_START;
    } else if (in.skip("\\z")) {
      return Anchor.TEXT_END;
    } else if (in.skip("\\b")) {
      return Anchor.WORD_EDGE;
    }
    return in.skip("\\B") ? Anchor.NO_WORD_EDGE : null;
  }

  private boolean isSet(char flag) {
    return flags.indexOf(flag) >= 0;
  }

  private void addGroup(List<RegexNode> parts) {
    int start = in.index();
    in.take();
    String outside = flags;
    if (in.sees("?") && !in.skip("?:") && in.skip(NAME) == null && !readFlags(start)) {
      return;
    }
    if (++depth > DEEPEST) {
      throw new SyntaxError(
          start, "the pattern is nested past the limit of " + DEEPEST + " levels");
    }
    parts.add(options());
    if (!in.skip(")")) {
      throw new SyntaxError(start, "this ( is never closed; write \\( for the character");
    }
    depth--;
    flags = outside;
  }

  /** Sets the flags that follow a bracket, and tells whether they start a group of their own. */
  private boolean readFlags(int start) {
    MatchResult change = in.skip(FLAGS);
    if (change == null) {
      throw new SyntaxError(start, complaintOfGroup());
    }
    String set = CharMatcher.anyOf(flags + change.group(1)).retainFrom("ims");
    flags = CharMatcher.anyOf(Strings.nullToEmpty(change.group(2))).removeFrom(set);
    return change.group(3).equals(":");
  }

  private String complaintOfGroup() {
    MatchResult look = in.skip(LOOK_AROUND);
    if (look != null) {
      return "(%s is look-around (a look-%s)%s; write a second condition, such as AND x NOT REGEXP"
          .formatted(look.group(), look.group().contains("<") ? "behind" : "ahead", NOT_LINEAR);
    }
    return in.sees("?P=")
        ? "(?P= is a back-reference" + NOT_LINEAR
        : "after (? comes a colon, a <name>, or some of the flags i, m, s and U";
  }
}
