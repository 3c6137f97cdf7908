package io.canopy.bench.workload;

import com.google.common.collect.ImmutableMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Price alerts: an equality on a symbol of skewed popularity, and then ranges. */
final class Alerts implements Distribution {
  private static final int SYMBOLS = 5000;
  private static final List<String> EXCHANGES =
      List.of("NYSE", "NASDAQ", "ARCA", "BATS", "IEX", "AMEX");
  private static final List<Integer> VOLUMES =
      List.of(100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000);

  private final Weights popularity = Weights.zipf(SYMBOLS, 0.8);
  private final double[] usualPrices;

  Alerts(Random world) {
    usualPrices = world.doubles(SYMBOLS, 2, 7).map(Math::exp).toArray();
  }

  @Override
  public List<Criterion> filter(Random random) {
    int symbol = popularity.draw(random);
    List<Criterion> terms = new ArrayList<>();
    terms.add(Criterion.is("symbol", name(symbol)));
    terms.add(price(random, usualPrices[symbol]));
    if (random.nextDouble() < 0.3) {
      terms.add(Criterion.compare("volume", ">=", Draws.oneOf(random, VOLUMES)));
    }
    if (random.nextDouble() < 0.1) {
      terms.add(Criterion.in("exchange", Draws.someOf(random, EXCHANGES, 2)));
    }
    return terms;
  }

  private static Criterion price(Random random, double usual) {
    double kind = random.nextDouble();
    if (kind < 0.6) {
      double centre = usual * Math.exp(random.nextGaussian(0, 0.15));
      double half = usual * random.nextDouble(0.0005, 0.005);
      return Criterion.between("price", cents(centre - half), cents(centre + half + 0.01));
    }
    double move = usual * random.nextDouble(0.03, 0.5);
    return kind < 0.8
        ? Criterion.compare("price", ">", cents(usual + move))
        : Criterion.compare("price", "<", cents(usual - move));
  }

  @Override
  public Map<String, Object> event(Random random) {
    int symbol = popularity.draw(random);
    return ImmutableMap.of(
        "symbol", name(symbol),
        "price", cents(usualPrices[symbol] * Math.exp(random.nextGaussian(0, 0.02))),
        "volume", (int) Math.exp(random.nextDouble(3, 11)),
        "exchange", Draws.oneOf(random, EXCHANGES),
        "trade", random.nextInt(1_000_000_000));
  }

  private static String name(int symbol) {
    return "S" + Draws.padded(symbol, 4);
  }

  private static double cents(double price) {
    return Draws.rounded(price, 2);
  }
}
