package io.canopy.format.upstream;

import com.google.common.collect.ImmutableListMultimap;
import io.canopy.filter.value.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Spells a text that ignores case for Event Ruler, which tries only the lower and the upper case of
 * each character. Here {@code ſ} is also an s, and {@code ß} is ss, so those spellings are listed.
 */
final class CaseVariants {
  /** A text with more spellings than this, or more characters, is cut to a prefix. */
  private static final int MOST_SPELLINGS = 32;

  private static final int LONGEST = 256;

  /** The characters that are neither case of what they fold to, by the first character of that. */
  private static final ImmutableListMultimap<Character, String> FORWARDS = unusual(false);

  /** The same, by the last character. */
  private static final ImmutableListMultimap<Character, String> BACKWARDS = unusual(true);

  private final TextPiece piece;
  private final List<TextPiece> spellings = new ArrayList<>();

  private CaseVariants(TextPiece piece) {
    this.piece = piece;
  }

  /** Returns pieces that in Event Ruler accept all that one on a folded line accepts here. */
  static List<TextPiece> of(TextPiece piece) {
    for (TextPiece tried = piece; ; ) {
      CaseVariants variants = new CaseVariants(tried);
      if (tried.place().length() <= LONGEST && variants.extend("", 0)) {
        return variants.spellings;
      }
      int shorter = Math.min(LONGEST, tried.place().length() - 1);
      tried = new TextPiece(piece.line(), piece.place().substring(0, shorter), true);
    }
  }

  /** Adds each spelling that goes on from one of the first so many characters, if it can. */
  private boolean extend(String spelt, int at) {
    String folded = piece.place();
    if (at >= folded.length()) {
      spellings.add(new TextPiece(piece.line(), spelt, piece.prefix()));
      return spellings.size() <= MOST_SPELLINGS;
    }
    char next = folded.charAt(at);
    if (Character.isSurrogate(next) || !extend(spelt + Texts.unfold("" + next), at + 1)) {
      return false;
    }
    boolean reversed = piece.line().isReversed();
    for (String other : (reversed ? BACKWARDS : FORWARDS).get(next)) {
      String fold = reversed ? Texts.reverse(Texts.fold(other)) : Texts.fold(other);
      boolean fits =
          folded.startsWith(fold, at) || (piece.prefix() && fold.startsWith(folded.substring(at)));
      if (fits && !(isACaseOf(other, other) && extend(spelt + other, at + fold.length()))) {
        return false;
      }
    }
    return true;
  }

  private static ImmutableListMultimap<Character, String> unusual(boolean byLast) {
    ImmutableListMultimap.Builder<Character, String> found = ImmutableListMultimap.builder();
    for (char unit = 0; unit < Character.MAX_VALUE; unit++) {
      if (Character.isLowerCase(unit)
          || Character.isUpperCase(unit)
          || Character.isTitleCase(unit)) {
        String text = String.valueOf(unit);
        String fold = Texts.fold(text);
        if (fold.length() > 1 || !isACaseOf(text, Texts.unfold(fold))) {
          found.put(fold.charAt(byLast ? fold.length() - 1 : 0), text);
        }
      }
    }
    return found.build();
  }

  private static boolean isACaseOf(String text, String written) {
    return text.equals(written.toLowerCase(Locale.ROOT))
        || text.equals(written.toUpperCase(Locale.ROOT));
  }
}
