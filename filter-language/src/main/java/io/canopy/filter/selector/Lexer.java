package io.canopy.filter.selector;

import com.google.common.base.Ascii;
import io.canopy.filter.notation.Literals;
import io.canopy.filter.notation.PlainNames;
import io.canopy.filter.selector.Token.Kind;
import io.canopy.filter.value.SyntaxError;
import io.canopy.filter.value.Texts;

/** Cuts a selector into tokens, one at a time. */
final class Lexer {
  private final String text;
  private int at;

  Lexer(String text) {
    this.text = text;
  }

  void seek(int index) {
    at = index;
  }

  Token next() {
    while (at < text.length() && isSpace(text.charAt(at))) {
      at++;
    }
    int start = at;
    if (at == text.length()) {
      return new Token(Kind.END, "", start, start);
    }
    int first = text.codePointAt(at);
    boolean escaped = (first == 'U' || first == 'u') && peek(1) == '&' && isQuote(peek(2));
    if (escaped || isQuote(first)) {
      at += escaped ? 2 : 0;
      return quoted(start, escaped);
    } else if (isDigit(first) || (first == '.' && isDigit(peek(1)))) {
      return number();
    } else if (Character.isJavaIdentifierStart(first)) {
      return word();
    }
    return symbol();
  }

  private Token word() {
    int start = at;
    at = PlainNames.wordEnd(text, start);
    String word = text.substring(start, at);
    String upper = word.length() <= "BETWEEN".length() ? Ascii.toUpperCase(word) : "";
    return PlainNames.RESERVED.contains(upper)
        ? new Token(Kind.FIXED, upper, start, at)
        : new Token(Kind.WORD, word, start, at);
  }

  /** Takes all that hangs together, so that {@code 1st} is one bad number and not two tokens. */
  private Token number() {
    int start = at;
    char mark = text.regionMatches(true, at, "0x", 0, 2) ? 'p' : 'e';
    while (PlainNames.isInWord(text, at) || peek(0) == '.') {
      boolean exponent = Ascii.toLowerCase(text.charAt(at)) == mark;
      at += exponent && (peek(1) == '+' || peek(1) == '-') ? 2 : 1;
    }
    return new Token(Kind.NUMBER, text.substring(start, at), start, at);
  }

  private Token quoted(int start, boolean escaped) {
    char quote = text.charAt(at);
    int close = text.indexOf(quote, at + 1);
    boolean doubled = false;
    while (close >= 0 && close + 1 < text.length() && text.charAt(close + 1) == quote) {
      doubled = true;
      close = text.indexOf(quote, close + 2);
    }
    if (close < 0) {
      throw new SyntaxError(
          start,
          "this quote is never closed; end it with %c, and write %<c%<c for one inside"
              .formatted(quote));
    }
    String content = text.substring(at + 1, close);
    at = close + 1;
    content = doubled ? content.replace("" + quote + quote, "" + quote) : content;
    content = escaped ? Literals.unescape(content, start) : content;
    if (quote == '\'' && !Texts.isWellFormed(content)) {
      throw new SyntaxError(start, "this string holds half of a surrogate pair, which is no text");
    }
    return new Token(quote == '"' ? Kind.QUOTED_NAME : Kind.STRING, content, start, at);
  }

  /** Returns the index in the selector of the character that a string has at an index. */
  int indexOf(Token string, int inContent) {
    boolean escaped = text.charAt(string.start()) != '\'';
    int index = text.indexOf('\'', string.start()) + 1;
    for (int passed = 0; passed < inContent; ) {
      char unit = text.charAt(index);
      if (escaped && unit == '\\' && text.charAt(index + 1) != '\\') {
        boolean isLong = text.charAt(index + 1) == '+';
        index += (isLong ? "\\+XXXXXX" : "\\XXXX").length();
        passed += isLong ? Character.charCount(string.text().codePointAt(passed)) : 1;
      } else {
        index += unit == '\'' || (escaped && unit == '\\') ? 2 : 1;
        passed++;
      }
    }
    return index;
  }

  private Token symbol() {
    int start = at;
    int next = peek(1);
    String symbol =
        switch (peek(0)) {
          case '<' -> next == '>' ? "<>" : next == '<' ? orEqual("<<", "<<=") : orEqual("<", "<=");
          case '>' -> next == '>' ? orEqual(">>", ">>=") : orEqual(">", ">=");
          case '!' -> next == '=' ? "<>" : "";
          case '=' -> next == '=' ? "" : "=";
          case '(', ')', ',', '+', '-', '*', '/', '%' -> text.substring(at, at + 1);
          default -> "";
        };
    if (symbol.isEmpty()) {
      throw new SyntaxError(start, Repairs.ofSymbol(text, start));
    }
    at += symbol.length();
    return new Token(Kind.FIXED, symbol, start, at);
  }

  private String orEqual(String plain, String withEqual) {
    return peek(plain.length()) == '=' ? withEqual : plain;
  }

  private int peek(int ahead) {
    return at + ahead < text.length() ? text.charAt(at + ahead) : -1;
  }

  private static boolean isSpace(char unit) {
    return Character.isWhitespace(unit) || Character.isSpaceChar(unit);
  }

  private static boolean isQuote(int point) {
    return point == '\'' || point == '"';
  }

  private static boolean isDigit(int point) {
    return point >= '0' && point <= '9';
  }
}
