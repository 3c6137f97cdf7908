package io.canopy.format.upstream;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.primitives.Ints;
import io.canopy.filter.set.Glob;
import io.canopy.filter.set.Line;
import io.canopy.filter.set.ValueSet;
import io.canopy.filter.value.Texts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes a set of texts. SNS is given no prefix or suffix that ignores case, and in {@code
 * anything-but} only a list or one prefix.
 */
final class TextMatchers {
  private static final String IGNORE_CASE = "equals-ignore-case";

  private TextMatchers() {}

  static List<Matcher> around(ValueSet texts, Service service) {
    if (texts.view() instanceof Glob glob) {
      return texts.holds(true) ? fitting(glob, service) : List.of(Matcher.ANY_TEXT);
    }
    List<Matcher> matchers = new ArrayList<>();
    // Event Ruler throws on some suffixes that ignore case and go beyond ASCII.
    boolean asciiOnly = texts.view() == Line.FOLDED_REVERSED;
    for (TextPiece piece :
        TextPiece.around(texts, point -> asciiOnly ? point > Ascii.MAX : isSurrogate(point))) {
      for (TextPiece spelling : piece.line().isFolded() ? CaseVariants.of(piece) : List.of(piece)) {
        matchers.add(matcher(spelling, service));
      }
    }
    return matchers.contains(Matcher.ANY_TEXT) ? List.of(Matcher.ANY_TEXT) : matchers;
  }

  private static Matcher matcher(TextPiece piece, Service service) {
    String text = piece.text();
    boolean folded = piece.line().isFolded();
    if (!piece.prefix()) {
      return folded ? Matcher.of(IGNORE_CASE, text) : Matcher.of(text);
    } else if (piece.isAnyText() || (folded && service == Service.SNS)) {
      return Matcher.ANY_TEXT;
    }
    return Matcher.of(end(piece), folded ? Map.of(IGNORE_CASE, text) : text);
  }

  private static String end(TextPiece piece) {
    return piece.line().isReversed() ? "suffix" : "prefix";
  }

  private static List<Matcher> fitting(Glob glob, Service service) {
    if (glob.literals().isEmpty()) {
      return List.of(Matcher.ANY_TEXT);
    }
    // A pattern has no wildcard for one character.
    int[] tokens =
        glob.tokens().map(token -> token == Glob.ONE ? Glob.ANY : unfolded(token, glob)).toArray();
    Glob wide = Glob.of(tokens, glob.ignoresCase());
    if (!(wide.fitting().view() instanceof Glob)) {
      return around(wide.fitting(), service);
    }
    Matcher wildcard = Matcher.of("wildcard", wildcard(wide));
    // SNS documents no escapes.
    boolean writable = service != Service.SNS || wide.tokens().noneMatch(TextMatchers::needsEscape);
    if (writable && !glob.ignoresCase() && Wildcards.fit(wildcard, service)) {
      return List.of(wildcard);
    }
    int[] end =
        tokens[0] != Glob.ANY
            ? Arrays.copyOf(tokens, Ints.indexOf(tokens, Glob.ANY) + 1)
            : Arrays.copyOfRange(tokens, Ints.lastIndexOf(tokens, Glob.ANY), tokens.length);
    return around(Glob.of(end, glob.ignoresCase()).fitting(), service);
  }

  private static int unfolded(int token, Glob glob) {
    return token < 0 || !glob.ignoresCase()
        ? token
        : Texts.unfold(Character.toString(token)).codePointAt(0);
  }

  /** Returns an {@code anything-but} that excludes only texts outside a set, or else null. */
  static @Nullable Matcher negation(ValueSet texts, Service service) {
    boolean sns = service == Service.SNS;
    if (texts.view() instanceof Glob glob) {
      boolean exact = !glob.ignoresCase() && glob.tokens().noneMatch(token -> token == Glob.ONE);
      return exact && !sns && !texts.holds(true)
          ? Matcher.but("wildcard", List.of(wildcard(glob)))
          : null;
    }
    List<TextPiece> refused = TextPiece.within(texts.complement(), TextMatchers::isSurrogate);
    // Event Ruler takes the quotes around a value for part of it, so a" would exclude a.
    List<TextPiece> ends =
        refused.stream()
            .filter(piece -> piece.prefix() && !piece.isAnyText() && !piece.place().contains("\""))
            .toList();
    List<TextPiece> whole = refused.stream().filter(piece -> !piece.prefix()).toList();
    if (texts.view().line().isFolded()) {
      // Beyond ASCII, the service may take two texts for the same that differ here.
      return but(
          IGNORE_CASE,
          whole.stream()
              .filter(piece -> !sns && CharMatcher.ascii().matchesAllOf(piece.place()))
              .toList());
    } else if (ends.isEmpty() || (sns && texts.view().line().isReversed())) {
      return but("", whole);
    }
    return but(end(ends.get(0)), sns ? ends.subList(0, 1) : ends);
  }

  private static @Nullable Matcher but(String operator, List<TextPiece> pieces) {
    return pieces.isEmpty()
        ? null
        : Matcher.but(operator, pieces.stream().map(TextPiece::text).toList());
  }

  private static String wildcard(Glob glob) {
    StringBuilder text = new StringBuilder();
    for (int token : glob.tokens().toArray()) {
      text.append(needsEscape(token) ? "\\" : "");
      text.appendCodePoint(token == Glob.ANY ? '*' : token);
    }
    return text.toString();
  }

  private static boolean needsEscape(int token) {
    return token == '*' || token == '\\';
  }

  private static boolean isSurrogate(int point) {
    return Character.getType(point) == Character.SURROGATE;
  }
}
