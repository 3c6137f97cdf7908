package io.canopy.bench.workload;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** Cloud event rules: only equalities, on events of about 700 bytes that are mostly unread. */
final class Cloud implements Distribution {
  private static final String HEX = "0123456789abcdef";
  private static final List<String> TYPES =
      IntStream.range(0, 8).mapToObj(n -> "Change" + n).toList();
  private static final List<String> REGIONS =
      Lists.cartesianProduct(List.of("us", "eu", "ap"), List.of("east", "west"), List.of("1", "2"))
          .stream()
          .map(parts -> String.join("-", parts))
          .toList();

  private final Weights accounts = Weights.zipf(50_000, 0.6);
  private final Weights sources = Weights.zipf(80, 0.9);

  @Override
  public List<Criterion> filter(Random random) {
    List<Criterion> terms = new ArrayList<>();
    terms.add(Criterion.is("account", account(random)));
    terms.add(Criterion.is("source", source(random)));
    if (random.nextDouble() < 0.6) {
      terms.add(Criterion.in("type", Draws.someOf(random, TYPES, random.nextInt(1, 4))));
    }
    if (random.nextDouble() < 0.3) {
      terms.add(Criterion.is("region", Draws.oneOf(random, REGIONS)));
    }
    return terms;
  }

  @Override
  public Map<String, Object> event(Random random) {
    Map<String, Object> detail = new LinkedHashMap<>();
    for (int part = 0; part < 6; part++) {
      detail.put(
          "part" + part,
          ImmutableMap.of(
              "ref", Draws.word(random, HEX, 40), "size", random.nextInt(1_000_000), "ok", true));
    }
    return ImmutableMap.of(
        "id", Draws.word(random, HEX, 32),
        "type", Draws.oneOf(random, TYPES),
        "source", source(random),
        "account", account(random),
        "region", Draws.oneOf(random, REGIONS),
        "detail", detail);
  }

  private String account(Random random) {
    return Draws.padded(accounts.draw(random), 12);
  }

  private String source(Random random) {
    return "app.s" + sources.draw(random);
  }
}
