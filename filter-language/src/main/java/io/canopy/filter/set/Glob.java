package io.canopy.filter.set;

import static java.util.stream.Collectors.joining;

import io.canopy.filter.regex.Silhouette;
import io.canopy.filter.value.Texts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A LIKE pattern. */
public final class Glob implements TextPattern, Comparable<Glob> {
  /** The token for {@code %}. */
  public static final int ANY = Silhouette.ANY;

  /** The token for {@code _}. */
  public static final int ONE = Silhouette.ONE;

  /**
   * Code points and wildcards. A run of wildcards is its {@code ONE}s and at most one {@code ANY}.
   */
  private final int[] tokens;

  private final boolean ignoresCase;
  private final List<String> literals;

  private Glob(int[] tokens, boolean ignoresCase, List<String> literals) {
    this.tokens = tokens;
    this.ignoresCase = ignoresCase;
    this.literals = literals;
  }

  /** Reads a pattern. The escape, if there is one, escapes only a wildcard or itself. */
  public static Glob parse(String pattern, @Nullable String escape, boolean ignoresCase) {
    int escaping = escape == null ? ANY : escape.codePointAt(0);
    int[] tokens = new int[pattern.length()];
    int count = 0;
    for (int at = 0; at < pattern.length(); ) {
      int point = pattern.codePointAt(at);
      at += Character.charCount(point);
      int next = point == escaping && at < pattern.length() ? pattern.codePointAt(at) : ONE;
      if (next == '%' || next == '_' || next == escaping) {
        tokens[count++] = next;
        at += Character.charCount(next);
      } else {
        tokens[count++] = point == '%' ? ANY : point == '_' ? ONE : point;
      }
    }
    return of(Arrays.copyOf(tokens, count), ignoresCase);
  }

  /** Returns the pattern of these code points and wildcards. */
  public static Glob of(int[] written, boolean ignoresCase) {
    IntStream.Builder tokens = IntStream.builder();
    List<String> literals = new ArrayList<>();
    for (int at = 0; at < written.length; ) {
      int start = at;
      while (at < written.length && written[at] >= 0) {
        at++;
      }
      if (at > start) {
        String literal = new String(written, start, at - start);
        literal = ignoresCase ? Texts.fold(literal) : literal;
        literal.codePoints().forEach(tokens);
        literals.add(literal);
      }
      boolean any = false;
      for (; at < written.length && written[at] < 0; at++) {
        if (written[at] == ONE) {
          tokens.add(ONE);
        } else {
          any = true;
        }
      }
      if (any) {
        tokens.add(ANY);
      }
    }
    return new Glob(tokens.build().toArray(), ignoresCase, List.copyOf(literals));
  }

  /** Returns the texts that fit: an interval for a whole text, a prefix or a suffix. */
  @Override
  public ValueSet fitting() {
    Line forwards = ignoresCase ? Line.FOLDED : Line.TEXT;
    String literal = literals.isEmpty() ? "" : literals.get(0);
    int wildcards = tokens.length - literal.codePointCount(0, literal.length());
    if (wildcards == 0) {
      return ValueSet.of(Interval.of(forwards, literal));
    } else if (wildcards == 1 && tokens[tokens.length - 1] == ANY) {
      return ValueSet.of(Interval.under(forwards, literal));
    } else if (wildcards == 1 && tokens[0] == ANY) {
      Line backwards = ignoresCase ? Line.FOLDED_REVERSED : Line.REVERSED;
      return ValueSet.of(Interval.under(backwards, Texts.reverse(literal)));
    }
    return ValueSet.ofFitting(this);
  }

  public boolean ignoresCase() {
    return ignoresCase;
  }

  public IntStream tokens() {
    return Arrays.stream(tokens);
  }

  /** Returns the runs of text between wildcards, folded if case is ignored. */
  public List<String> literals() {
    return literals;
  }

  /** Returns the word if this pattern is {@code %word%}, and else null. */
  public @Nullable String substring() {
    if (literals.size() != 1 || tokens[0] != ANY || tokens[tokens.length - 1] != ANY) {
      return null;
    }
    return tokens[tokens.length - 2] == ONE ? null : literals.get(0);
  }

  @Override
  public boolean covers(TextPattern other) {
    String word = substring();
    return word != null
        && other instanceof Glob that
        && ignoresCase == that.ignoresCase
        && that.literals.stream().anyMatch(literal -> literal.contains(word));
  }

  @Override
  public Likeness likeness() {
    return new Likeness(List.of(this), true);
  }

  @Override
  public List<String> examples() {
    return List.of(filledWith(""), filledWith("z"), filledWith("0"));
  }

  private String filledWith(String filler) {
    String one = filler.isEmpty() ? "a" : filler;
    return tokens()
        .mapToObj(t -> t == ANY ? filler : t == ONE ? one : Character.toString(t))
        .collect(joining());
  }

  @Override
  public boolean fits(String text) {
    return fitsAsItIs(ignoresCase ? Texts.fold(text) : text);
  }

  /** Only the latest {@code ANY} is ever retried, which bounds the time by text times pattern. */
  private boolean fitsAsItIs(String text) {
    int found = 0;
    for (int i = 0; found >= 0 && i < literals.size(); i++) {
      found = text.indexOf(literals.get(i), found);
    }
    if (found < 0 || substring() != null) {
      return found >= 0;
    }
    int token = 0;
    int retryToken = -1;
    int retryAt = 0;
    for (int at = 0; at < text.length(); ) {
      int point = text.codePointAt(at);
      if (token < tokens.length && tokens[token] == ANY) {
        retryToken = ++token;
        retryAt = at;
      } else if (token < tokens.length && (tokens[token] == ONE || tokens[token] == point)) {
        token++;
        at += Character.charCount(point);
      } else if (retryToken >= 0) {
        token = retryToken;
        retryAt += Character.charCount(text.codePointAt(retryAt));
        at = retryAt;
      } else {
        return false;
      }
    }
    return token == tokens.length || (token == tokens.length - 1 && tokens[token] == ANY);
  }

  @Override
  public int compareTo(Glob other) {
    int order = Boolean.compare(ignoresCase, other.ignoresCase);
    return order != 0 ? order : Arrays.compare(tokens, other.tokens);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Glob that && compareTo(that) == 0;
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(tokens) + (ignoresCase ? 1 : 0);
  }
}
