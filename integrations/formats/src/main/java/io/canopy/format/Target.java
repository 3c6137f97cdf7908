package io.canopy.format;

import com.google.common.collect.ImmutableMap;
import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.filter.Limits;
import io.canopy.filter.Schema;
import io.canopy.filter.internal.Internals;
import io.canopy.filter.internal.OlderReaders;
import io.canopy.filter.internal.Parts;
import io.canopy.filter.internal.Printed;
import io.canopy.format.filterfile.SelectorLine;
import io.canopy.format.json.JsonOutput;
import io.canopy.format.upstream.Draft;
import io.canopy.format.upstream.JmsWriter;
import io.canopy.format.upstream.PatternWriter;
import io.canopy.format.upstream.Service;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/**
 * A kind of upstream that filters are written for. <b>Writing never narrows:</b> what the target
 * cannot say, or would judge more strictly than Canopy does, is widened or dropped, and reported.
 * That holds for events with typed values that the target can itself compare; Amazon's services,
 * for one, compare only numbers of a limited size and precision.
 *
 * <p>For any other upstream, write a {@link CustomTarget}.
 *
 * <p>To fit many filters to an upstream, {@link #widen} each, compact them under a budget that is
 * measured by {@link #length}, and {@link #write} the outcome. Any number of threads may write at
 * once. A call prints the filter, and all but {@link #length} also parse that text again.
 */
public enum Target {
  /** Canopy's own selectors, which can say everything. */
  SELECTOR,

  /** The JMS selectors that ActiveMQ, Artemis and Qpid all accept. */
  JMS,

  /** JSON patterns for Amazon EventBridge and Event Ruler. */
  PATTERN,

  /** Filter policies for Amazon SNS, on the message body. */
  SNS,
  /** A {@code WHERE} clause for PostgreSQL, in which each attribute is a column of its type. */
  POSTGRESQL;

  private static final CustomTarget SQL = new PostgreSql();

  /**
   * A text that is written here is as deep as its filter, which the caller's own limits allowed.
   */
  private static final Limits OWN_TEXT = Printed.LIMITS.withMaxDepth(Integer.MAX_VALUE);

  /**
   * Returns a filter that the target accepts in form. One that breaks a limit such as SNS's on keys
   * is cut down to it. Only {@link #maxLength} is left to the caller, as it can be raised.
   */
  public Translation write(Filter filter) {
    if (this == POSTGRESQL) {
      return SQL.write(filter);
    }
    Draft draft = draft(filter, true);
    List<String> widenings = new ArrayList<>(widenings(filter));
    widenings.addAll(draft.widenings());
    return new Translation(draft.text(), this == SELECTOR ? filter : read(draft), widenings);
  }

  /**
   * Returns the length of the text that {@link #write} gives, or {@link Integer#MAX_VALUE} if the
   * filter would have to be cut down to another of the target's limits.
   */
  public int length(Filter filter) {
    if (this == POSTGRESQL) {
      return SQL.length(filter);
    }
    Draft draft = draft(filter, true);
    return draft.cutDown() ? Integer.MAX_VALUE : draft.text().length();
  }

  /**
   * Returns the most characters that the target takes in a filter by default, if it has a limit.
   */
  public OptionalInt maxLength() {
    return isJson() ? OptionalInt.of(service().maxLength()) : OptionalInt.empty();
  }

  /**
   * Returns the filter with each condition as wide as the target would have it, so that covering
   * and merging spend nothing on a difference that the target cannot see. It applies no limits,
   * which compaction may yet meet without loss.
   */
  public Filter widen(Filter filter) {
    return switch (this) {
      case SELECTOR -> filter;
      case POSTGRESQL -> SQL.widen(filter);
      default ->
          Filter.anyOf(
              OlderReaders.widened(filter).conjunctions().stream().map(this::widenEach).toList());
    };
  }

  /** Returns a sentence for each condition of a filter that the target cannot have as it is. */
  public List<String> widenings(Filter filter) {
    if (this == SELECTOR) {
      return List.of();
    } else if (this == POSTGRESQL) {
      return SQL.write(filter).widenings();
    }
    List<String> widenings = new ArrayList<>();
    for (Filter condition : Widenings.conditionsOf(filter)) {
      Filter meant =
          OlderReaders.loseNothingOf(condition) ? OlderReaders.widened(condition) : condition;
      Draft draft = draft(condition, false);
      Widenings.of(condition, meant, read(draft), draft.text()).ifPresent(widenings::add);
    }
    return widenings;
  }

  /**
   * Returns the line of a filter file that holds a translation for this target. Patterns and
   * policies are lines of a {@code .jsonl} file.
   */
  public String line(String name, Translation translation) {
    return isJson()
        ? JsonOutput.of(
            ImmutableMap.of("name", name, "pattern", new JsonOutput.Written(translation.text())))
        : SelectorLine.printName(name) + ": " + translation.text();
  }

  private Filter widenEach(Conjunction conjunction) {
    List<Filter> conditions = new ArrayList<>();
    for (Filter condition : conditionsOf(conjunction)) {
      // Further alternatives, as for other spellings of a value, would multiply the conjunctions.
      List<Filter> written = List.copyOf(read(draft(condition, false)).conjunctions());
      conditions.add(
          written.stream().filter(wide -> wide.covers(condition)).findFirst().orElse(condition));
    }
    return Filter.allOf(conditions);
  }

  private static List<Filter> conditionsOf(Conjunction conjunction) {
    return Parts.of(conjunction).parts().stream().map(Internals::filterOf).toList();
  }

  private Draft draft(Filter filter, boolean limited) {
    if (this == SELECTOR) {
      return Draft.of(filter.toString());
    }
    Filter plain = OlderReaders.widened(filter);
    return isJson()
        ? PatternWriter.write(plain, service(), limited)
        : Draft.of(JmsWriter.write(Internals.formulaOf(plain)));
  }

  private Filter read(Draft draft) {
    return (isJson() ? Dialect.PATTERN : Dialect.SELECTOR)
        .parse(draft.text(), Schema.NONE, OWN_TEXT);
  }

  private boolean isJson() {
    return this == PATTERN || this == SNS;
  }

  private Service service() {
    return this == SNS ? Service.SNS : Service.EVENT_BRIDGE;
  }
}
