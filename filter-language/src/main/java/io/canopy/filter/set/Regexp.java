package io.canopy.filter.set;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import io.canopy.filter.regex.Finder;
import io.canopy.filter.regex.Instances;
import io.canopy.filter.regex.NeededWords;
import io.canopy.filter.regex.RegexNode;
import io.canopy.filter.regex.RegexParser;
import io.canopy.filter.regex.Silhouette;
import io.canopy.filter.value.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A regular expression that is to be found anywhere in a text. Equal if it is spelt the same. */
public final class Regexp implements TextPattern {
  private static final int EXAMPLES = 6;

  private final String text;
  private final Finder finder;
  private final List<List<String>> words;

  private Regexp(String text, RegexNode tree) {
    this.text = text;
    this.finder = new Finder(text);
    this.words = NeededWords.of(tree);
  }

  /** Reads a pattern in RE2's syntax, or throws a {@link SyntaxError} with an index into it. */
  public static Regexp parse(String text) {
    return new Regexp(text, RegexParser.parse(text));
  }

  public String text() {
    return text;
  }

  /**
   * Returns lists of folded words, the most telling first. A text that fits holds a word of each.
   */
  public List<List<String>> words() {
    return words;
  }

  /** Guesses the share of texts that hold a word, by its length alone. */
  public static double chanceOf(String word) {
    return NeededWords.chanceOf(word);
  }

  @Override
  public boolean fits(String tried) {
    return finder.isFoundIn(tried);
  }

  /** A set with more values than the pattern has characters would be the worse way to say it. */
  @Override
  public ValueSet fitting() {
    Likeness plain = silhouette();
    ValueSet same =
        plain.exact() && plain.likes().size() <= Math.max(1, text.length())
            ? ValueSet.unionOf(Lists.transform(plain.likes(), Glob::fitting))
            : null;
    return same != null ? same : ValueSet.ofFitting(this);
  }

  private Likeness silhouette() {
    Silhouette drawn = Silhouette.of(RegexParser.parse(text));
    return new Likeness(
        drawn.likes().stream().map(like -> Glob.of(like, false)).distinct().toList(),
        drawn.exact());
  }

  /** The words say more than the silhouette where the pattern ignores case. */
  @Override
  public Likeness likeness() {
    Likeness drawn = silhouette();
    if (drawn.exact() || words.isEmpty()) {
      return drawn;
    }
    List<Glob> holding = words.get(0).stream().map(Regexp::holding).toList();
    return fewestLetters(holding) > fewestLetters(drawn.likes())
        ? new Likeness(holding, false)
        : drawn;
  }

  private static Glob holding(String folded) {
    IntStream word = Texts.unfold(folded).codePoints();
    return Glob.of(
        Streams.concat(IntStream.of(Glob.ANY), word, IntStream.of(Glob.ANY)).toArray(), true);
  }

  private static long fewestLetters(List<Glob> likes) {
    return likes.stream()
        .mapToLong(like -> like.tokens().filter(token -> token >= 0).count())
        .min()
        .orElse(0);
  }

  @Override
  public boolean covers(TextPattern other) {
    return equals(other);
  }

  @Override
  public List<String> examples() {
    RegexNode tree = RegexParser.parse(text);
    List<String> examples = new ArrayList<>();
    for (int variant = 0; variant < EXAMPLES; variant++) {
      examples.add(Instances.of(tree, variant));
    }
    examples.addAll(List.of(examples.get(0) + "z", "z" + examples.get(0)));
    return examples;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Regexp that && text.equals(that.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }
}
