package io.canopy.format;

import io.canopy.filter.Filter;
import io.canopy.filter.FilterException;
import io.canopy.filter.FilterWarning;
import io.canopy.filter.Limits;
import io.canopy.filter.Schema;
import io.canopy.format.file.BadFileException;
import io.canopy.format.file.ByteWindow;
import io.canopy.format.file.FileName;
import io.canopy.format.filterfile.CurlyQuotes;
import io.canopy.format.filterfile.RuleDocument;
import io.canopy.format.filterfile.SelectorLine;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a {@code .json} or YAML filter file. It is a file of lines if all its lines are
 * filters. Otherwise, if it is laid out as a document, its rules are read.
 */
final class FilterDocumentReader implements FilterFiles.Listener {
  static final Set<String> EXTENSIONS = Set.of("json", "yaml", "yml");

  /**
   * Three times the largest template that CloudFormation takes, and all that the YAML parser does.
   */
  private static final int MOST_CHARACTERS = 3 << 20;

  /** A line that opens a block or is an element of one, which no filter does. */
  private static final Pattern YAML_BLOCK =
      Pattern.compile(
          "(?m)^[ \\t]*+(?:- |-{3}|\\{[ \\t]*+$|[\"']?[\\w.$-]++[\"']?:[ \\t]*+(?:\\[|(?:#.*+)?$))");

  /** A pasted comment or fence above JSON is then one fault, and not one for every line. */
  private static final Pattern JSON_OPENING =
      Pattern.compile("(?:\\s++|(?://|```).*+)*+(?=[{\\[])");

  /** The start of a line that is a filter: one of its keys, before any other object or list. */
  private static final Pattern JSON_LINE =
      Pattern.compile("\\s*+\\{[^{\\[\\n]*\"(?:selector|pattern|rule)\"\\s*+:");

  private final FileName file;
  private final Schema schema;
  private final Limits limits;
  private final FilterFiles.Listener listener;
  private final boolean isYaml;

  /** What the lines came to. It is held back while the file may still be a document. */
  private final List<Consumer<FilterFiles.Listener>> held = new ArrayList<>();

  private final StringBuilder text = new StringBuilder();
  private long lines = 1;
  private boolean hasBadLine;
  private boolean isTooLong;

  FilterDocumentReader(FileName file, Schema schema, Limits limits, FilterFiles.Listener listener) {
    this.file = file;
    this.schema = schema;
    this.limits = limits;
    this.listener = listener;
    this.isYaml = !file.extension().equals("json");
  }

  void readAll(ByteWindow window, Dialect dialect) throws IOException {
    FilterFileReader lineReader = new FilterFileReader(file, dialect, schema, limits, this);
    while (window.beginLine()) {
      long line = window.line();
      String read = lineReader.readLine(window);
      if (!isTooLong) {
        keep(line, read, window);
      }
    }
    if (!isTooLong && isDocument()) {
      readRules();
    } else {
      release();
    }
  }

  private void keep(long line, @Nullable String read, ByteWindow window) throws BadFileException {
    text.append("\n".repeat((int) Math.min(line - lines, MOST_CHARACTERS)));
    lines = line;
    if (read == null && isDocument()) {
      throw new BadFileException(
          line, window.isPastLimit() ? "the line is too long" : window.complaint());
    } else if (read != null && (isYaml || FilterFileReader.saysSomething(read))) {
      text.append(isYaml ? read : CurlyQuotes.straightenJson(read));
    }
    isTooLong = text.length() > MOST_CHARACTERS;
    if (isTooLong && isDocument()) {
      throw new BadFileException(
          line,
          "the document is longer than the limit of "
              + MOST_CHARACTERS
              + " characters; write one rule a line, in a .jsonl file");
    } else if (isTooLong) {
      release();
    }
  }

  private boolean isDocument() {
    if (!hasBadLine) {
      return false;
    }
    Matcher opening = JSON_OPENING.matcher(text);
    return opening.lookingAt()
        ? !JSON_LINE.matcher(text).region(opening.end(), text.length()).lookingAt()
        : isYaml && YAML_BLOCK.matcher(text).find();
  }

  private void readRules() throws IOException {
    Map<String, Long> lineByName = new HashMap<>();
    for (RuleDocument.Rule rule : RuleDocument.read(text.toString(), isYaml, file.stem(), limits)) {
      Long earlier = lineByName.putIfAbsent(rule.name(), rule.line());
      String fault =
          earlier == null
              ? rule.fault()
              : "the rule on line " + earlier + " has that name too; give each its own";
      if (fault != null) {
        listener.invalid(rule.name(), Problem.onLine(rule.line(), about(rule, fault)));
      } else {
        parse(rule);
      }
    }
  }

  private void parse(RuleDocument.Rule rule) {
    List<FilterWarning> warnings = new ArrayList<>();
    Filter filter;
    try {
      filter = Dialect.PATTERN.parse(rule.pattern(), schema, limits, warnings::add);
    } catch (FilterException mistake) {
      listener.invalid(
          rule.name(),
          new Problem(rule.line(), 0, about(rule, mistake.reason()), mistake.excerpt()));
      return;
    }
    listener.written(Dialect.PATTERN, rule.pattern());
    listener.filter(rule.line(), new NamedFilter(rule.name(), filter));
    for (FilterWarning warning : warnings) {
      listener.warning(rule.name(), Problem.onLine(rule.line(), about(rule, warning.reason())));
    }
  }

  private static String about(RuleDocument.Rule rule, String reason) {
    return "in " + SelectorLine.printName(rule.name()) + ": " + reason;
  }

  private void tell(Consumer<FilterFiles.Listener> news) {
    held.add(news);
    if (isTooLong) {
      release();
    }
  }

  private void release() {
    held.forEach(news -> news.accept(listener));
    held.clear();
  }

  @Override
  public void written(Dialect dialect, String text) {
    tell(to -> to.written(dialect, text));
  }

  @Override
  public void filter(long line, NamedFilter filter) {
    tell(to -> to.filter(line, filter));
  }

  @Override
  public void invalid(String name, Problem problem) {
    hasBadLine = true;
    tell(to -> to.invalid(name, problem));
  }

  @Override
  public void warning(String name, Problem problem) {
    tell(to -> to.warning(name, problem));
  }
}
