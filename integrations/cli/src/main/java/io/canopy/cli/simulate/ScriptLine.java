package io.canopy.cli.simulate;

import com.google.common.base.Ascii;
import io.canopy.filter.Filter;
import io.canopy.filter.FilterException;
import io.canopy.filter.Limits;
import io.canopy.format.EventException;
import io.canopy.format.JsonEvents;
import io.canopy.format.Problem;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The grammar of one line of a script, which is not blank and is no comment. */
record ScriptLine(long number, String text, Limits limits) {
  private static final String NAME = "([^\\s@:]++)";
  private static final Pattern VERB = Pattern.compile("\\s*+(\\S*+)\\s*+");
  private static final Pattern TWO_ROUTERS = Pattern.compile(NAME + "\\s++" + NAME + "\\s*+$");
  private static final Pattern CLIENT = Pattern.compile(NAME + "@" + NAME + "\\s*+:\\s*+");
  private static final Pattern ROUTER = Pattern.compile(NAME + "\\s*+:\\s*+");
  private static final int LONGEST_QUOTATION = 40;

  /** A line that is no step. */
  static final class MistakeException extends Exception {
    final Problem problem;

    MistakeException(Problem problem) {
      super(problem.reason());
      this.problem = problem;
    }
  }

  ScriptStep parse() throws MistakeException {
    Matcher start = VERB.matcher(text);
    String verb = start.lookingAt() ? start.group(1) : "";
    boolean adds = !verb.startsWith("un");
    switch (verb) {
      case "link", "unlink" -> {
        Matcher ends = expect(TWO_ROUTERS, start, "ROUTER ROUTER");
        return new ScriptStep.Link(adds, ends.group(1), ends.group(2));
      }
      case "subscribe", "unsubscribe" -> {
        Matcher who = expect(CLIENT, start, "CLIENT@ROUTER: SELECTOR");
        return new ScriptStep.Subscription(adds, who.group(1), who.group(2), filter(who.end()));
      }
      case "advertise", "unadvertise" -> {
        Matcher who = expect(CLIENT, start, "CLIENT@ROUTER: SELECTOR");
        return new ScriptStep.Advertisement(adds, who.group(1), who.group(2), filter(who.end()));
      }
      case "publish" -> {
        Matcher where = expect(ROUTER, start, "ROUTER: {JSON}");
        return publication(where.group(1), where.end());
      }
      default ->
          throw mistake(
              "'%s' is no step; the steps are link, unlink, subscribe, unsubscribe, advertise, unadvertise and publish"
                  .formatted(Ascii.truncate(verb, LONGEST_QUOTATION, "...")));
    }
  }

  /** Returns the failure of this line as a whole. */
  MistakeException mistake(String reason) {
    return new MistakeException(new Problem(number, 0, reason, ""));
  }

  private Matcher expect(Pattern operands, Matcher verb, String form) throws MistakeException {
    Matcher matcher = operands.matcher(text).region(verb.end(), text.length());
    if (!matcher.lookingAt()) {
      throw mistake("write this step as '%s %s'".formatted(verb.group(1), form));
    }
    return matcher;
  }

  private Filter filter(int start) throws MistakeException {
    try {
      return Filter.parse(text.substring(start), limits);
    } catch (FilterException bad) {
      throw mistakeAfter(start, bad.column(), bad.reason(), bad.excerpt());
    }
  }

  private ScriptStep publication(String router, int start) throws MistakeException {
    try {
      JsonEvents events = JsonEvents.all().withLimits(limits);
      return new ScriptStep.Publication(router, events.read(text.substring(start)));
    } catch (EventException bad) {
      Problem problem = bad.problem();
      throw mistakeAfter(start, problem.column(), problem.reason(), problem.excerpt());
    }
  }

  private MistakeException mistakeAfter(int start, int column, String reason, String excerpt) {
    int inLine = column == 0 ? 0 : text.codePointCount(0, start) + column;
    return new MistakeException(new Problem(number, inLine, reason, excerpt));
  }
}
