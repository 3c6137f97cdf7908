package io.canopy.routing.index.node;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The trie and its sieve, against the methods of {@link String}. */
class TextSearchTest {
  /** The ends of both halves of ASCII, and what lies beyond. */
  private static final String AWKWARD = "\0?@a\u007f\u0080я\uffff";

  private static final String LETTERS = "abcdefghijklmnopqrstuvwxyz";

  private static String text(Random random, String alphabet, int length) {
    return random
        .ints(length, 0, alphabet.length())
        .mapToObj(at -> alphabet.substring(at, at + 1))
        .collect(joining());
  }

  @Property(seed = "1", tries = 40)
  void aTrieFindsJustTheWordsThatItStillHas(@ForAll long seed) {
    Random random = new Random(seed);
    String alphabet = text(random, AWKWARD, 2 + random.nextInt(8));
    Map<String, TreeNode> words = new HashMap<>();
    Trie trie = Trie.EMPTY;
    for (int step = 0; step < 200; step++) {
      boolean removes = !words.isEmpty() && random.nextInt(step < 120 ? 4 : 2) == 0;
      String word =
          removes
              ? List.copyOf(words.keySet()).get(random.nextInt(words.size()))
              : text(random, alphabet, 1 + random.nextInt(7));
      TreeNode node = removes ? null : Nodes.ofOneEntry();
      trie = trie.with(word, unused -> node);
      words.compute(word, (unused, old) -> node);

      String text = word + text(random, alphabet, random.nextInt(4));
      assertFinds(trie, words, text.substring(random.nextInt(2)));
    }
  }

  private static void assertFinds(Trie trie, Map<String, TreeNode> words, String text) {
    List<TreeNode> forwards = new ArrayList<>();
    List<TreeNode> backwards = new ArrayList<>();
    List<TreeNode> around = new ArrayList<>();
    trie.addMet("x" + text, 1, 1, forwards);
    trie.addMet(new StringBuilder(text).reverse() + "x", text.length() - 1, -1, backwards);
    trie.allAround(text, around::add);

    assertThat(trie.words()).containsExactlyInAnyOrderElementsOf(words.keySet());
    assertThat(forwards)
        .isEqualTo(backwards)
        .containsExactlyInAnyOrderElementsOf(Maps.filterKeys(words, text::startsWith).values());
    assertThat(around)
        .containsExactlyInAnyOrderElementsOf(
            Maps.filterKeys(words, word -> text.startsWith(word) || word.startsWith(text))
                .values());
  }

  @Property(seed = "1", tries = 40)
  void aSievePassesEachPlaceWhereAWordStartsAndFewOthers(@ForAll long seed) {
    Random random = new Random(seed);
    int shortest = 1 + random.nextInt(4);
    List<String> words =
        Stream.generate(() -> text(random, LETTERS + AWKWARD, shortest + random.nextInt(14)))
            .limit(1 + random.nextInt(300))
            .toList();
    Trie trie = Trie.EMPTY;
    Sieve sieve = new Sieve(trie);
    StringBuilder planted = new StringBuilder();
    for (String word : words) {
      trie = trie.with(word, unused -> TreeNode.EMPTY);
      sieve = sieve.with(word, trie);
      planted.append(text(random, LETTERS, random.nextInt(20))).append(word);
    }

    String text = planted.toString();
    int needless = 0;
    for (int at = 0; at < text.length(); at++) {
      int place = at;
      boolean starts = words.stream().anyMatch(word -> text.startsWith(word, place));
      boolean passes =
          (sieve.starts(text, at - at % Sieve.WINDOW) >>> (at % Sieve.WINDOW) & 1) != 0;
      assertThat(passes || !starts).as("index %s", at).isTrue();
      needless += passes && !starts ? 1 : 0;
    }
    assertThat(needless).isLessThanOrEqualTo(2 + text.length() / 5);
  }
}
