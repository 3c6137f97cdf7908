package io.canopy.routing.wire;

import io.canopy.filter.event.Name;
import io.canopy.filter.formula.Constraint;
import io.canopy.filter.formula.Formula;
import io.canopy.filter.set.Cut;
import io.canopy.filter.set.Glob;
import io.canopy.filter.set.Interval;
import io.canopy.filter.set.Line;
import io.canopy.filter.set.Regexp;
import io.canopy.filter.set.TextPattern;
import io.canopy.filter.set.TopicKind;
import io.canopy.filter.set.TopicPattern;
import io.canopy.filter.set.ValueSet;
import io.canopy.filter.set.View;
import io.canopy.filter.value.SyntaxError;
import io.canopy.filter.value.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Writes and reads what a filter asks of one attribute, as the {@link Grammar} says. */
final class Constraints {
  private Constraints() {}

  static void write(Constraint constraint, Output out) {
    ValueSet set = constraint.values();
    int flags =
        (set.acceptsMissing() ? Grammar.MISSING : 0)
            | (set.acceptsNull() ? Grammar.NULL : 0)
            | (set.acceptsOtherTypes() ? Grammar.INVERTED : 0);
    out.octet(Grammar.CONSTRAINT + (codeOf(set.view()) << Grammar.FLAG_BITS) + flags);
    writeName(constraint.name(), out);
    if (set.view() instanceof Glob pattern) {
      out.unsigned(pattern.tokens().count());
      pattern.tokens().forEach(token -> out.unsigned(token - Glob.ONE));
    } else if (set.view() instanceof Regexp regexp) {
      writeText(regexp.text(), out);
    } else if (set.view() instanceof TopicPattern topic) {
      writeText(topic.text(), out);
    }
    ValueSet listed = set.acceptsOtherTypes() ? set.complement() : set;
    Values values = new Values(set.view().line());
    for (int i = 0; i < listed.intervalCount(); i++) {
      Interval interval = listed.interval(i);
      Object single = interval.single();
      if (single != null) {
        values.write(Grammar.SINGLE, single, out);
      } else {
        writeCut(interval.lower(), values, out);
        writeCut(interval.upper(), values, out);
      }
    }
    out.octet(Grammar.END);
  }

  private static int codeOf(View view) {
    if (view instanceof Glob pattern) {
      return pattern.ignoresCase() ? Grammar.ILIKE : Grammar.LIKE;
    } else if (view instanceof TopicPattern topic) {
      return topic.kind() == TopicKind.TOPIC ? Grammar.TOPIC : Grammar.SUBJECT;
    }
    return view instanceof Regexp ? Grammar.REGEXP : Grammar.LINES.indexOf(view);
  }

  private static void writeCut(Cut cut, Values values, Output out) {
    switch (cut.side()) {
      case FIRST -> out.octet(Grammar.FIRST);
      case BELOW -> values.write(Grammar.BELOW, cut.value(), out);
      case ABOVE -> values.write(Grammar.ABOVE, cut.value(), out);
      case PAST -> values.write(Grammar.PAST, cut.value(), out);
      case LAST -> out.octet(Grammar.LAST);
    }
  }

  static void writeName(Name name, Output out) {
    writeText(name.text(), out);
  }

  static void writeText(String text, Output out) {
    out.unsigned(text.length());
    out.units(text, 0);
  }

  /** Reads a text that has a syntax of its own. */
  static <T> T readText(Input in, Function<String, T> parser) {
    String text = in.units(in.count());
    if (!Texts.isWellFormed(text)) {
      throw in.refusal("has half of a surrogate pair");
    }
    try {
      return parser.apply(text);
    } catch (SyntaxError mistake) {
      throw in.refusal("has a wrong pattern or polygon: " + mistake.reason());
    }
  }

  static Name readName(Input in) {
    return Name.of(in.units(in.count()));
  }

  /** Reads the rest of a constraint whose first byte has been read. */
  static Formula read(int first, Input in) {
    int code = (first - Grammar.CONSTRAINT) >> Grammar.FLAG_BITS;
    if (code < 0 || code > Grammar.SUBJECT) {
      throw in.refusal("has a condition of no known kind");
    }
    Name name = readName(in);
    View view = code < Grammar.LIKE ? Grammar.LINES.get(code) : readPattern(code, in);
    ValueSet listed = readSet(view, in);
    ValueSet set = (first & Grammar.INVERTED) != 0 ? listed.complement() : listed;
    return Constraint.of(name, set.withAbsenceOf(absence(first)));
  }

  private static ValueSet readSet(View view, Input in) {
    List<Interval> intervals = readIntervals(view.line(), in);
    try {
      return ValueSet.of(view, intervals);
    } catch (IllegalArgumentException unsayable) {
      throw in.refusal("has " + unsayable.getMessage());
    }
  }

  private static ValueSet absence(int flags) {
    if ((flags & Grammar.NULL) == 0) {
      return (flags & Grammar.MISSING) == 0 ? ValueSet.NOTHING : ValueSet.ONLY_MISSING;
    }
    return (flags & Grammar.MISSING) == 0
        ? ValueSet.ONLY_MISSING.complement()
        : ValueSet.NULL_OR_MISSING;
  }

  private static TextPattern readPattern(int code, Input in) {
    TextPattern pattern =
        switch (code) {
          case Grammar.REGEXP -> readText(in, Regexp::parse);
          case Grammar.TOPIC -> readText(in, text -> TopicPattern.parse(TopicKind.TOPIC, text));
          case Grammar.SUBJECT -> readText(in, text -> TopicPattern.parse(TopicKind.SUBJECT, text));
          default -> readLike(code == Grammar.ILIKE, in);
        };
    if (!pattern.equals(pattern.fitting().view())) {
      throw in.refusal("has a pattern where an interval belongs");
    }
    return pattern;
  }

  private static Glob readLike(boolean ignoresCase, Input in) {
    IntStream.Builder tokens = IntStream.builder();
    for (int left = in.count(); left > 0; left--) {
      int token = in.atMost(Character.MAX_CODE_POINT - Glob.ONE, "a character") + Glob.ONE;
      // The pattern is folded already, and is about to be folded again.
      boolean isFolded = ignoresCase && token >= 0;
      tokens.add(isFolded ? Texts.unfold(Character.toString(token)).codePointAt(0) : token);
    }
    return Glob.of(tokens.build().toArray(), ignoresCase);
  }

  private static List<Interval> readIntervals(Line line, Input in) {
    List<Interval> intervals = new ArrayList<>();
    Values values = new Values(line);
    for (int first = in.octet(); first != Grammar.END; first = in.octet()) {
      if (line == Line.PRESENCE) {
        throw in.refusal("has an interval of no type");
      } else if ((first & ~Grammar.FORM) == Grammar.SINGLE) {
        intervals.add(Interval.of(line, values.read(first, in)));
      } else {
        Cut lower = readCut(first, line, values, in);
        intervals.add(new Interval(line, lower, readCut(in.octet(), line, values, in)));
      }
    }
    return intervals;
  }

  private static Cut readCut(int first, Line line, Values values, Input in) {
    if (first == Grammar.FIRST || first == Grammar.LAST) {
      return first == Grammar.FIRST ? Cut.FIRST : Cut.LAST;
    }
    int role = first & ~Grammar.FORM;
    if (role == Grammar.SINGLE || (role == Grammar.PAST && !line.isTrie())) {
      throw in.refusal("has a bound of no known kind");
    }
    Object value = values.read(first & Grammar.FORM, in);
    if (role == Grammar.PAST) {
      return Cut.past(line, value);
    }
    return role == Grammar.BELOW ? Cut.below(line, value) : Cut.above(line, value);
  }
}
