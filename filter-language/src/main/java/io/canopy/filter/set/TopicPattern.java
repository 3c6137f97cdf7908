package io.canopy.filter.set;

import com.google.common.base.Joiner;
import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A pattern of MQTT topics or NATS subjects. Those that fit the same texts are equal. */
public final class TopicPattern implements TextPattern, Comparable<TopicPattern> {
  private final TopicKind kind;
  private final String text;

  private TopicPattern(TopicKind kind, String text) {
    this.kind = kind;
    this.text = text.equals("+/#") && kind == TopicKind.TOPIC ? kind.rest : text;
  }

  /** Reads a pattern, or throws a {@link SyntaxError} with an index into it. */
  public static TopicPattern parse(TopicKind kind, String text) {
    kind.check(text);
    return new TopicPattern(kind, text);
  }

  /** Returns the pattern of levels that {@link TopicKind#canSay can be said}, unless too long. */
  static @Nullable TopicPattern of(TopicKind kind, List<String> levels) {
    String text = Joiner.on(kind.separator).join(levels);
    return kind.isTooLong(text) ? null : new TopicPattern(kind, text);
  }

  /** Returns the pattern whose fitting texts a set accepts, or null if it is no such set. */
  public static @Nullable TopicPattern acceptedBy(ValueSet set) {
    return set.view() instanceof TopicPattern pattern && set.holds(true) ? pattern : null;
  }

  public TopicKind kind() {
    return kind;
  }

  public String text() {
    return text;
  }

  /** Tells whether it ends with the wildcard for all further levels. */
  boolean isOpen() {
    return text.endsWith(kind.rest)
        && (text.length() == 1 || text.charAt(text.length() - 2) == kind.separator);
  }

  /** Returns the levels that a text must have, any one of which is the wildcard for one. */
  List<String> levels() {
    List<String> levels = new ArrayList<>(kind.split(text));
    if (isOpen()) {
      levels.remove(levels.size() - 1);
      if (levels.isEmpty() || kind.leastOfRest() > 0) {
        levels.add(kind.one);
      }
    }
    return levels;
  }

  /** Returns the levels that are no wildcards, by their place from 0. */
  public SortedMap<Integer, String> literals() {
    SortedMap<Integer, String> literals = new TreeMap<>();
    List<String> levels = kind.split(text);
    for (int i = 0; i < levels.size(); i++) {
      if (!kind.isWildcard(levels.get(i))) {
        literals.put(i, levels.get(i));
      }
    }
    return literals;
  }

  /**
   * Returns the {@linkplain TopicKind#depth depths} of the texts that fit. A text fits just if it
   * has one of those, and the {@link #literals}.
   */
  public ValueSet depths() {
    long least = levels().size();
    boolean reserved = kind.isReserved(text);

    Cut below = Cut.below(Line.NUMBER, reserved ? -least : least);
    Cut above = Cut.above(Line.NUMBER, reserved ? -least : least);
    return ValueSet.of(
        new Interval(
            Line.NUMBER,
            isOpen() && reserved ? Cut.FIRST : below,
            isOpen() && !reserved ? Cut.LAST : above));
  }

  @Override
  public boolean fits(String tried) {
    if (kind.isReserved(tried) != kind.isReserved(text)
        || (kind == TopicKind.SUBJECT && kind.depth(tried) == 0)) {
      return false;
    }
    int at = 0;
    for (int from = 0, to; from <= text.length(); from = to + 1) {
      to = kind.endOfLevel(text, from);
      if (to == from + 1 && text.startsWith(kind.rest, from)) {
        return at <= tried.length() || kind.leastOfRest() == 0;
      } else if (at > tried.length()) {
        return false;
      }
      int end = kind.endOfLevel(tried, at);
      boolean isAny = to == from + 1 && text.startsWith(kind.one, from);
      if (!isAny && !(end - at == to - from && tried.regionMatches(at, text, from, to - from))) {
        return false;
      }
      at = end + 1;
    }
    return at > tried.length();
  }

  @Override
  public ValueSet fitting() {
    return kind.split(text).stream().anyMatch(kind::isWildcard)
        ? ValueSet.ofFitting(this)
        : ValueSet.of(Interval.of(Line.TEXT, text));
  }

  /** Exact for two patterns of one kind. */
  @Override
  public boolean covers(TextPattern other) {
    if (!(other instanceof TopicPattern that) || !isComparableTo(that)) {
      return false;
    }
    List<String> wide = levels();
    List<String> narrow = that.levels();
    if (isOpen() ? narrow.size() < wide.size() : that.isOpen() || narrow.size() != wide.size()) {
      return false;
    }
    for (int i = 0; i < wide.size(); i++) {
      if (!wide.get(i).equals(kind.one) && !wide.get(i).equals(narrow.get(i))) {
        return false;
      }
    }
    return true;
  }

  boolean isComparableTo(TopicPattern other) {
    return kind == other.kind && kind.isReserved(text) == kind.isReserved(other.text);
  }

  /** Only a last {@code #} can be said exactly. Any other wildcard becomes "any text". */
  @Override
  public Likeness likeness() {
    List<String> levels = levels();
    List<Glob> likes = new ArrayList<>(List.of(like(levels)));
    if (isOpen() && !kind.one.equals(Iterables.getLast(levels))) {
      levels.add(kind.one);
      likes.add(like(levels));
    }
    return new Likeness(likes, kind == TopicKind.TOPIC && !levels().contains(kind.one));
  }

  private Glob like(List<String> levels) {
    IntStream.Builder tokens = IntStream.builder();
    for (int i = 0; i < levels.size(); i++) {
      if (i > 0) {
        tokens.add(kind.separator);
      }
      (levels.get(i).equals(kind.one) ? IntStream.of(Glob.ANY) : levels.get(i).codePoints())
          .forEach(tokens);
    }
    return Glob.of(tokens.build().toArray(), false);
  }

  @Override
  public List<String> examples() {
    List<String> examples = new ArrayList<>();
    for (String filler : List.of("a", "z", "0")) {
      List<String> levels = levels();
      levels.replaceAll(level -> level.equals(kind.one) ? filler : level);
      for (int more = isOpen() ? 2 : 0; more >= 0; more--) {
        examples.add(Joiner.on(kind.separator).join(levels));
        levels.add(filler);
      }
    }
    return examples;
  }

  @Override
  public int compareTo(TopicPattern other) {
    return kind != other.kind ? kind.compareTo(other.kind) : text.compareTo(other.text);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TopicPattern that && kind == that.kind && text.equals(that.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode() + kind.separator;
  }
}
