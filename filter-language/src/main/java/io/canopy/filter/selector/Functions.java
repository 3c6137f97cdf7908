package io.canopy.filter.selector;

import io.canopy.filter.event.Name;
import io.canopy.filter.formula.Expression;
import io.canopy.filter.formula.Proposition;
import io.canopy.filter.place.Area;
import io.canopy.filter.place.Sphere;
import io.canopy.filter.value.Numbers;
import io.canopy.filter.value.SyntaxError;
import java.util.ArrayList;
import java.util.List;

/** Reads the arguments of DISTANCE and INSIDE. They are names and literals, so nothing nests. */
final class Functions {
  private static final String DISTANCE = "DISTANCE(lat, lon, 60.17, 24.94)";
  private static final String INSIDE = "INSIDE(lat, lon, 'POLYGON ((24 60, 25 60, 25 61, 24 60))')";

  private final Tokens tokens;
  private final Typing typing;

  Functions(Tokens tokens, Typing typing) {
    this.tokens = tokens;
    this.typing = typing;
  }

  static boolean isFunction(Token word) {
    return word.isWord("DISTANCE") || word.isWord("INSIDE");
  }

  /** Reads the brackets after the name of a function. */
  Phrase call(Token function) {
    tokens.take();
    return function.isWord("DISTANCE") ? distance(function) : inside(function);
  }

  private Phrase distance(Token function) {
    List<Expression> operands = new ArrayList<>();
    for (int i = 1; i <= Expression.Distance.OPERANDS; i++) {
      operands.add(isAtName() ? attribute(DISTANCE) : degrees(/* isLatitude= */ i % 2 == 1));
      expect(i < Expression.Distance.OPERANDS ? "," : ")", DISTANCE);
    }
    return new Phrase.Term(function.start(), Expression.distance(operands));
  }

  private Phrase inside(Token function) {
    Name latitude = attribute(INSIDE).name();
    expect(",", INSIDE);
    Name longitude = attribute(INSIDE).name();
    expect(",", INSIDE);
    Area area = tokens.takeString("a polygon", Area::parse);
    expect(")", INSIDE);
    return new Phrase.Claim(function.start(), new Proposition.Located(latitude, longitude, area));
  }

  private boolean isAtName() {
    return tokens.current().kind() == Token.Kind.WORD
        || tokens.current().kind() == Token.Kind.QUOTED_NAME;
  }

  private Expression.Attribute attribute(String example) {
    if (!isAtName()) {
      throw tokens.expected("a name", "; write " + example);
    }
    Token name = tokens.take();
    Expression.Attribute attribute = new Expression.Attribute(tokens.name(name));
    typing.number(new Phrase.Term(name.start(), attribute));
    return attribute;
  }

  private Expression degrees(boolean isLatitude) {
    int start = tokens.current().start();
    boolean negative = !tokens.skip("+") && tokens.skip("-");
    if (tokens.current().kind() != Token.Kind.NUMBER) {
      throw tokens.expected("a name or a number", "; write " + DISTANCE);
    }
    double size = Numerals.read(tokens.take()).doubleValue();
    if (isLatitude && size > Sphere.MOST_LATITUDE) {
      throw new SyntaxError(
          start, "a latitude lies from -90 to 90; DISTANCE takes it before the longitude");
    } else if (size > Sphere.MOST_LONGITUDE) {
      throw new SyntaxError(start, "a longitude lies from -180 to 180");
    }
    return new Expression.Literal(Numbers.of(negative ? -size : size));
  }

  private void expect(String symbol, String example) {
    if (!tokens.skip(symbol)) {
      throw tokens.expected("'" + symbol + "'", "; write " + example);
    }
  }
}
