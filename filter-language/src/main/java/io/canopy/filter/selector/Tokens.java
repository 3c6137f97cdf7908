package io.canopy.filter.selector;

import io.canopy.filter.event.Name;
import io.canopy.filter.selector.Token.Kind;
import io.canopy.filter.value.SyntaxError;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The parser's place in a selector: the token at hand, and how deeply it is nested. */
final class Tokens {
  private final Lexer lexer;
  private final int maxDepth;
  private Token current;
  private int depth;

  Tokens(String text, int maxDepth) {
    this.lexer = new Lexer(text);
    this.maxDepth = maxDepth;
    this.current = lexer.next();
  }

  Token current() {
    return current;
  }

  /** Returns the token at hand, and moves on. */
  Token take() {
    Token taken = current;
    current = lexer.next();
    return taken;
  }

  /** Moves on if the token at hand is this symbol or reserved word. */
  boolean skip(String fixed) {
    boolean found = current.is(fixed);
    if (found) {
      take();
    }
    return found;
  }

  /** Moves on if the token at hand is one of these symbols, and returns what it stands for. */
  <T> @Nullable T skipOneOf(Map<String, T> symbols) {
    T found = current.kind() == Kind.FIXED ? symbols.get(current.text()) : null;
    if (found != null) {
      take();
    }
    return found;
  }

  void expect(String fixed, String expectation) {
    if (!skip(fixed)) {
      throw expected(expectation);
    }
  }

  Token takeString(String expectation) {
    Token string = current;
    takeString(expectation, text -> text);
    return string;
  }

  /** Takes a string that has a syntax of its own, and points into it if that has a mistake. */
  <T> T takeString(String expectation, Function<String, T> parser) {
    if (current.kind() != Kind.STRING) {
      throw expected(expectation + " in 'single quotes'");
    }
    T parsed;
    try {
      parsed = parser.apply(current.text());
    } catch (SyntaxError mistake) {
      throw new SyntaxError(lexer.indexOf(current, mistake.offset()), mistake.reason());
    }
    take();
    return parsed;
  }

  /** Moves on if the token at hand is this word, which is not reserved. */
  boolean skipWord(String word) {
    boolean found = current.isWord(word);
    if (found) {
      take();
    }
    return found;
  }

  void enter(Token opening) {
    if (++depth > maxDepth) {
      throw tooDeep(opening);
    }
  }

  void leave() {
    depth--;
  }

  int depth() {
    return depth;
  }

  /** Moves to the token that starts at an index. */
  void seek(int start) {
    lexer.seek(start);
    take();
  }

  /**
   * Moves through the bracket at hand, and returns its start and those of the brackets in it, each
   * before any that is around it. Those of an IN list or a function are no nesting, and are left
   * out.
   */
  List<Integer> bracketsInsideOut() {
    List<Integer> starts = new ArrayList<>();
    Deque<Token> open = new ArrayDeque<>();
    int level = depth;
    Token previous = current;
    do {
      if (current.is("(")) {
        boolean isList = previous.is("IN") || Functions.isFunction(previous);
        open.push(isList ? previous : current);
        if (!isList && ++level > maxDepth) {
          throw tooDeep(current);
        }
      } else if (current.is(")") && !open.element().is("(")) {
        open.pop();
      } else if (current.is(")")) {
        starts.add(open.pop().start());
        level--;
      }
      previous = take();
    } while (!open.isEmpty() && current.kind() != Kind.END);
    open.stream().filter(token -> token.is("(")).forEach(unclosed -> starts.add(unclosed.start()));
    return starts;
  }

  /** Refuses a name with more dots than an event may have levels. */
  Name name(Token token) {
    String text = token.text();
    if (text.length() > maxDepth && text.chars().filter(unit -> unit == '.').count() >= maxDepth) {
      throw tooDeep(token);
    }
    return Name.of(text);
  }

  private SyntaxError tooDeep(Token token) {
    return new SyntaxError(
        token.start(), "this is nested past the limit of " + maxDepth + " levels");
  }

  SyntaxError expected(String expectation) {
    return expected(expectation, "");
  }

  SyntaxError expected(String expectation, String advice) {
    return new SyntaxError(
        current.start(), "expected " + expectation + ", but found " + current.describe() + advice);
  }
}
