package io.canopy.filter.set;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Utf8;
import io.canopy.filter.value.SyntaxError;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A way to cut a text into levels, and to write wildcards for them. */
public enum TopicKind {
  /** The topics of MQTT 5, section 4.7. */
  TOPIC('/', "+", "#"),
  /** The subjects of NATS. */
  SUBJECT('.', "*", ">");

  private static final int MOST_BYTES_OF_MQTT = 65_535;
  private static final CharMatcher NOT_IN_A_TOPIC = CharMatcher.anyOf("+#\0");
  private static final CharMatcher NOT_IN_A_SUBJECT = CharMatcher.anyOf(" \t\r\n\f");

  final char separator;

  /** The wildcard for one level. */
  final String one;

  /** The wildcard for all further levels. */
  final String rest;

  TopicKind(char separator, String one, String rest) {
    this.separator = separator;
    this.one = one;
    this.rest = rest;
  }

  /** Returns how many levels the wildcard for the rest needs: {@code a/#} also fits {@code a}. */
  int leastOfRest() {
    return this == TOPIC ? 0 : 1;
  }

  List<String> split(String text) {
    return Splitter.on(separator).splitToList(text);
  }

  /** Returns the index at which the level that starts at an index ends. */
  public int endOfLevel(String text, int start) {
    int end = text.indexOf(separator, start);
    return end < 0 ? text.length() : end;
  }

  /** Returns where a text's level, counted from 0, starts, or -1 if it has none there. */
  public int startOfLevel(String text, int index) {
    int start = 0;
    for (int passed = 0; passed < index && start <= text.length(); passed++) {
      start = endOfLevel(text, start) + 1;
    }
    return start > text.length() ? -1 : start;
  }

  /** Returns a text's level, or null if it has none there. */
  public @Nullable String level(String text, int index) {
    int start = startOfLevel(text, index);
    return start < 0 ? null : text.substring(start, endOfLevel(text, start));
  }

  /**
   * Returns a text's <i>depth</i>: its number of levels. That is negative for a topic that starts
   * with {@code $}, which no leading wildcard fits, and zero for a subject with an empty level,
   * which nothing fits.
   */
  public int depth(String text) {
    int levels = 0;
    for (int start = 0, end; start <= text.length(); start = end + 1, levels++) {
      end = endOfLevel(text, start);
      if (end == start && this == SUBJECT) {
        return 0;
      }
    }
    return isReserved(text) ? -levels : levels;
  }

  boolean isReserved(String text) {
    return this == TOPIC && text.startsWith("$");
  }

  boolean isWildcard(String level) {
    return level.equals(one) || level.equals(rest);
  }

  /** Tells whether a pattern can ask for a level as it is. */
  boolean canSay(String level) {
    return this == TOPIC
        ? NOT_IN_A_TOPIC.matchesNoneOf(level)
        : !level.isEmpty() && !isWildcard(level) && NOT_IN_A_SUBJECT.matchesNoneOf(level);
  }

  boolean isTooLong(String pattern) {
    return this == TOPIC && Utf8.encodedLength(pattern) > MOST_BYTES_OF_MQTT;
  }

  /** Throws a {@link SyntaxError}, with an index into it, if a text is no pattern. */
  void check(String pattern) {
    if (pattern.isEmpty()) {
      throw new SyntaxError(0, "the pattern is empty; write " + rest + " for any levels");
    } else if (isTooLong(pattern)) {
      throw new SyntaxError(
          0, "the pattern is longer than MQTT's limit of " + MOST_BYTES_OF_MQTT + " bytes");
    }
    int start = 0;
    for (String level : split(pattern)) {
      if (level.equals(rest) && start + level.length() < pattern.length()) {
        throw new SyntaxError(
            start, rest + " can only be the last level; write " + one + " for one level");
      } else if (level.isEmpty() && this == SUBJECT) {
        throw new SyntaxError(start, "a subject has no empty level; write * for any one");
      } else if (!isWildcard(level) && !canSay(level)) {
        int at = (this == TOPIC ? NOT_IN_A_TOPIC : NOT_IN_A_SUBJECT).indexIn(level);
        throw new SyntaxError(start + at, complaintOf(level.charAt(at)));
      }
      start += level.length() + 1;
    }
  }

  private String complaintOf(char stray) {
    if (this == SUBJECT) {
      return "a subject holds no white space";
    }
    return stray == '\0'
        ? "a topic cannot hold U+0000"
        : stray + " must be a whole level, as in a/" + stray;
  }
}
