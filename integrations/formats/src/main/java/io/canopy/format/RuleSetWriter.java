package io.canopy.format;

import static com.google.common.base.Preconditions.checkArgument;

import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.filter.Limits;
import io.canopy.filter.Schema;
import io.canopy.filter.formula.Formula;
import io.canopy.filter.internal.Internals;
import io.canopy.filter.internal.OlderReaders;
import io.canopy.filter.internal.Parts;
import io.canopy.filter.internal.Printed;
import io.canopy.format.upstream.Draft;
import io.canopy.format.upstream.JmsWriter;
import io.canopy.format.upstream.PatternStyle;
import io.canopy.format.upstream.PatternWriter;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes a whole set of filters for one bus, topic or broker. It writes each as its {@link Target}
 * does, and knows what the target asks of them together. Immutable.
 */
public final class RuleSetWriter {
  /** The most rules with a wildcard that one bus of EventBridge takes. */
  public static final int MOST_WILDCARD_RULES = 30;

  private static final CustomTarget SQL = new PostgreSql();

  /**
   * A text that is written here is as deep as its filter, which the caller's own limits allowed.
   */
  private static final Limits OWN_TEXT = Printed.LIMITS.withMaxDepth(Integer.MAX_VALUE);

  private final Target target;
  private final PatternStyle style;

  private RuleSetWriter(Target target, PatternStyle style) {
    this.target = target;
    this.style = style;
  }

  /** Returns the writer that writes just as a target does. */
  public static RuleSetWriter to(Target target) {
    return new RuleSetWriter(target, new PatternStyle(target.service(), "", true));
  }

  /**
   * Returns this writer for events that the service holds inside an object, as EventBridge does in
   * {@code detail}. Only the written text has that name; filters stay without it.
   *
   * @throws IllegalArgumentException if the target takes no patterns, or the name cannot be a key
   */
  public RuleSetWriter under(String name) {
    checkArgument(target.isJson(), "only a pattern or a policy can be put under a name");
    checkArgument(PatternWriter.isWritable(name), "'%s' cannot be a key of a pattern", name);
    return new RuleSetWriter(
        target, new PatternStyle(style.service(), name + ".", style.keepsNetworks()));
  }

  /**
   * Returns this writer for filters that were patterns themselves. Their {@code cidr} is written as
   * it stood, without the entries that also let the text of a network through.
   */
  public RuleSetWriter ofPatterns() {
    return new RuleSetWriter(target, new PatternStyle(style.service(), style.prefix(), false));
  }

  /** See {@link Target#write}. */
  public Translation write(Filter filter) {
    if (target == Target.POSTGRESQL) {
      return SQL.write(filter);
    }
    Draft draft = draft(filter, true);
    List<String> widenings = new ArrayList<>(widenings(filter));
    widenings.addAll(draft.widenings());
    return new Translation(
        draft.text(), target == Target.SELECTOR ? filter : read(draft), widenings);
  }

  /** See {@link Target#length}. */
  public int length(Filter filter) {
    if (target == Target.POSTGRESQL) {
      return SQL.length(filter);
    }
    Draft draft = draft(filter, true);
    return draft.cutDown() ? Integer.MAX_VALUE : draft.text().length();
  }

  /** See {@link Target#widen}. */
  public Filter widen(Filter filter) {
    return switch (target) {
      case SELECTOR -> filter;
      case POSTGRESQL -> SQL.widen(filter);
      default ->
          Filter.anyOf(
              OlderReaders.widened(filter).conjunctions().stream().map(this::widenEach).toList());
    };
  }

  /** See {@link Target#widenings}. */
  public List<String> widenings(Filter filter) {
    if (target == Target.SELECTOR) {
      return List.of();
    } else if (target == Target.POSTGRESQL) {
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
   * Tells whether a filter counts towards {@link #MOST_WILDCARD_RULES}. Where more do, compact
   * those again under a budget of so many.
   */
  public boolean isWildcardRule(Filter filter) {
    return target == Target.PATTERN && draft(filter, true).hasWildcard();
  }

  /**
   * Returns a deployed filter without the name that it was written {@linkplain #under under}. The
   * alternatives that ask for anything outside of it are left out.
   */
  public Filter meaningOf(Filter deployed) {
    return style.withoutPrefix(deployed);
  }

  /**
   * Returns a sentence for each reason why the service may refuse the set, or miss events by it.
   */
  public List<String> warnings(List<Translation> written) {
    return target.isJson() ? SetWarnings.of(this, style, written) : List.of();
  }

  private Filter widenEach(Conjunction conjunction) {
    List<Filter> conditions = new ArrayList<>();
    for (Formula part : Parts.of(conjunction).parts()) {
      Filter condition = Internals.filterOf(part);
      // Further alternatives, as for other spellings of a value, would multiply the conjunctions.
      List<Filter> written = List.copyOf(read(draft(condition, false)).conjunctions());
      conditions.add(
          written.stream().filter(wide -> wide.covers(condition)).findFirst().orElse(condition));
    }
    return Filter.allOf(conditions);
  }

  private Draft draft(Filter filter, boolean limited) {
    if (target == Target.SELECTOR) {
      return Draft.of(filter.toString());
    }
    Filter plain = OlderReaders.widened(filter);
    return target.isJson()
        ? PatternWriter.write(plain, style, limited)
        : Draft.of(JmsWriter.write(Internals.formulaOf(plain)));
  }

  private Filter read(Draft draft) {
    Dialect dialect = target.isJson() ? Dialect.PATTERN : Dialect.SELECTOR;
    return meaningOf(dialect.parse(draft.text(), Schema.NONE, OWN_TEXT));
  }
}
