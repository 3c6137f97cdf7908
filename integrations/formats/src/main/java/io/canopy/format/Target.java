package io.canopy.format;

import com.google.common.collect.ImmutableMap;
import io.canopy.filter.Filter;
import io.canopy.format.filterfile.SelectorLine;
import io.canopy.format.json.JsonOutput;
import io.canopy.format.upstream.Service;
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
 * measured by {@link #length}, and {@link #write} the outcome. A {@link RuleSetWriter} also knows
 * the limits on the whole set. Any number of threads may write at once. A call prints the filter,
 * and all but {@link #length} also parse that text again.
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

  /**
   * Returns a filter that the target accepts in form. One that breaks a limit such as SNS's on keys
   * is cut down to it. Only {@link #maxLength} is left to the caller, as it can be raised.
   */
  public Translation write(Filter filter) {
    return RuleSetWriter.to(this).write(filter);
  }

  /**
   * Returns the length of the text that {@link #write} gives, or {@link Integer#MAX_VALUE} if the
   * filter would have to be cut down to another of the target's limits.
   */
  public int length(Filter filter) {
    return RuleSetWriter.to(this).length(filter);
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
    return RuleSetWriter.to(this).widen(filter);
  }

  /** Returns a sentence for each condition of a filter that the target cannot have as it is. */
  public List<String> widenings(Filter filter) {
    return RuleSetWriter.to(this).widenings(filter);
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

  boolean isJson() {
    return this == PATTERN || this == SNS;
  }

  Service service() {
    return this == SNS ? Service.SNS : Service.EVENT_BRIDGE;
  }
}
