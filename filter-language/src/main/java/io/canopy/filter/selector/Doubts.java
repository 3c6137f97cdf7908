package io.canopy.filter.selector;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import io.canopy.filter.event.Name;
import io.canopy.filter.formula.Expression;
import io.canopy.filter.formula.Proposition;
import io.canopy.filter.formula.Relation;
import io.canopy.filter.notation.Literals;
import io.canopy.filter.notation.Vocabulary;
import io.canopy.filter.set.TopicKind;
import io.canopy.filter.set.TopicPattern;
import io.canopy.filter.set.ValueSet;
import io.canopy.filter.value.Times;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Notes what is legal in a selector and almost surely not what was meant, with the repair. */
public final class Doubts {
  /** So many make the point, and each costs its reader a pass over the text. */
  private static final int MOST = 10;

  private static final int LONGEST_SHOWN = 40;
  private static final Set<String> CLOCKS =
      Set.of("now", "today", "sysdate", "current_date", "current_time", "current_timestamp");

  private final String text;
  private final Vocabulary vocabulary;
  private final boolean wanted;
  private final NavigableMap<Integer, String> found = new TreeMap<>();

  /** The latest word that reads like the time of day. */
  private @Nullable Token clock;

  /** Starts on a selector. If doubts are not wanted, it looks for none. */
  public Doubts(String text, Vocabulary vocabulary, boolean wanted) {
    this.text = text;
    this.vocabulary = vocabulary;
    this.wanted = wanted;
  }

  /** Returns the reasons by the index at which each starts, once the selector has been read. */
  public SortedMap<Integer, String> found() {
    return found;
  }

  private void note(int start, String reason) {
    found.putIfAbsent(start, reason);
    if (found.size() > MOST) {
      found.pollLastEntry();
    }
  }

  private static String shown(Object item) {
    return Ascii.truncate(item.toString(), LONGEST_SHOWN, "...");
  }

  private static @Nullable Name nameOf(Phrase phrase) {
    return phrase instanceof Phrase.Term term
            && term.expression() instanceof Expression.Attribute attribute
        ? attribute.name()
        : null;
  }

  private static String shownName(Name name) {
    return shown(Literals.name(name.text()));
  }

  void sawName(Token word) {
    if (wanted
        && word.kind() == Token.Kind.WORD
        && CLOCKS.contains(Ascii.toLowerCase(word.text()))
        && !vocabulary.declares(word.text())) {
      clock = word;
    }
  }

  void sawExists(Token keyword, Phrase inside) {
    Name name = wanted ? nameOf(inside) : null;
    if (name != null && !vocabulary.declares(name.text())) {
      note(
          keyword.start(),
          "EXISTS (%s) asks for %1$s = TRUE; to ask whether it is there, write %1$s IS NOT MISSING"
              .formatted(shownName(name)));
    }
  }

  void sawComparison(Phrase.Term left, Relation relation, Phrase.Term right) {
    if (!wanted) {
      return;
    }
    timeAsText(left, relation, right);
    timeAsText(right, relation, left);
    if (!relation.isOrder() && nameOf(left) != null && nameOf(right) != null) {
      stringAsName(left, right);
    }
    if (clock != null && clock.start() >= left.start()) {
      Set<Name> names = new HashSet<>();
      left.expression().forEachName(names::add);
      right.expression().forEachName(names::add);
      if (names.size() > 1) {
        note(
            clock.start(),
            "%s is an attribute of the event, and not the clock; put the time in the filter, as in TIMESTAMP '2024-03-01T09:30:00Z', or write \"%1$s\" for the attribute"
                .formatted(clock.text()));
      }
      clock = null;
    }
  }

  /** A date alone may well be equal as text. A time of day has many spellings, in many zones. */
  private void timeAsText(Phrase.Term subject, Relation relation, Phrase.Term other) {
    Name name = nameOf(subject);
    if (name != null
        && other.literal() instanceof String string
        && (relation.isOrder() || string.contains(":"))
        && !vocabulary.declares(name.text())
        && Times.parse(string) != null) {
      note(
          other.start(),
          "%s is compared as plain text, where zones and spellings differ; for a time, write %s %1$s"
              .formatted(Literals.string(string), string.contains(":") ? "TIMESTAMP" : "DATE"));
    }
  }

  /** Quotes on the left, or on both sides, are no sign if the names there need them. */
  private void stringAsName(Phrase.Term left, Phrase.Term right) {
    boolean onRight = isQuoted(right) && !(needsQuotes(left) && needsQuotes(right));
    Phrase.Term doubted = onRight ? right : left;
    String name = requireNonNull(nameOf(doubted)).text();
    if ((onRight || (isQuoted(left) && !needsQuotes(left))) && !vocabulary.declares(name)) {
      note(
          doubted.start(),
          "\"%s\" is the name of an attribute; for a string, write %s"
              .formatted(shown(name), Literals.string(shown(name))));
    }
  }

  private boolean isQuoted(Phrase.Term term) {
    return text.charAt(term.start()) == '"';
  }

  private static boolean needsQuotes(Phrase.Term attribute) {
    String name = requireNonNull(nameOf(attribute)).text();
    return !Literals.name(name).equals(name);
  }

  void sawAnd(List<Phrase.Claim> parts) {
    Map<Name, ValueSet> asked = new HashMap<>();
    for (Phrase.Claim part : wanted ? parts : List.<Phrase.Claim>of()) {
      if (part.proposition() instanceof Proposition.Member member) {
        ValueSet earlier = asked.put(member.name(), member.values());
        if (earlier != null
            && earlier.sharesViewWith(member.values())
            && earlier.isDisjointFrom(member.values())) {
          note(
              part.start(),
              "no one value of %s meets both conditions; write OR for either, or put each in EXISTS (...) for two elements of a list"
                  .formatted(shownName(member.name())));
        }
      }
    }
  }

  void sawTopic(Token string, TopicPattern pattern) {
    if (wanted
        && pattern.kind() == TopicKind.SUBJECT
        && pattern.literals().values().stream().anyMatch(CharMatcher.anyOf("*>")::matchesAnyOf)) {
      note(
          string.start(),
          "* and > are wildcards only as whole levels, as in orders.*; here they are plain characters");
    }
  }

  /** Looks for words that are joined by hyphens, such as {@code retry-count}. */
  void sawAll() {
    if (!wanted || text.indexOf('-') < 0) {
      return;
    }
    Lexer lexer = new Lexer(text);
    Token token = lexer.next();
    while (token.kind() != Token.Kind.END) {
      Token first = token;
      int end = first.end();
      token = lexer.next();
      while (first.kind() == Token.Kind.WORD && token.is("-") && token.start() == end) {
        token = lexer.next();
        if (token.kind() == Token.Kind.WORD && token.start() == end + 1) {
          end = token.end();
          token = lexer.next();
        }
      }
      if (end > first.end()) {
        note(
            first.start(),
            "%s is a subtraction; if it is one name, write \"%1$s\""
                .formatted(shown(text.substring(first.start(), end))));
      }
    }
  }
}
