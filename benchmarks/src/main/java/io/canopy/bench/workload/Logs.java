package io.canopy.bench.workload;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableMap;
import com.google.common.net.InetAddresses;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** Log routing: prefixes, suffixes, substrings and IP networks. */
final class Logs implements Distribution {
  private static final List<String> LEVELS = List.of("DEBUG", "INFO", "WARN", "ERROR", "FATAL");
  private static final Weights LEVEL_SHARES = Weights.of(20, 55, 15, 9, 1);
  private static final List<Integer> STATUSES = List.of(200, 204, 301, 404, 500, 503);
  private static final Weights STATUS_SHARES = Weights.of(70, 5, 5, 10, 7, 3);

  private final Weights services = Weights.zipf(2000, 0.7);
  private final Weights segments = Weights.zipf(200, 0.6);
  private final List<String> words;

  Logs(Random world) {
    words =
        Stream.generate(() -> Draws.word(world, "abcdefghiklmnoprstuvw", world.nextInt(5, 10)))
            .limit(20_000)
            .distinct()
            .toList();
  }

  @Override
  public List<Criterion> filter(Random random) {
    List<Criterion> terms = new ArrayList<>();
    double kind = random.nextDouble();
    if (kind < 0.35) {
      terms.add(Criterion.is("service", service(random)));
      terms.add(Criterion.prefix("path", path(random, 1)));
    } else if (kind < 0.6) {
      terms.add(Criterion.prefix("path", path(random, random.nextInt(2, 4))));
    } else if (kind < 0.85) {
      int bits = random.nextInt(20, 29);
      terms.add(Criterion.within("src", address(random, bits) + "/" + bits));
    } else if (kind < 0.95) {
      terms.add(Criterion.suffix("host", rack(random)));
    } else {
      terms.add(Criterion.contains("message", Draws.oneOf(random, words)));
    }
    if (random.nextDouble() < 0.5) {
      terms.add(Criterion.in("level", LEVELS.subList(random.nextInt(2, 5), LEVELS.size())));
    }
    if (random.nextDouble() < 0.3) {
      terms.add(Criterion.compare("status", ">=", 100 * random.nextInt(3, 6)));
    }
    return terms;
  }

  @Override
  public Map<String, Object> event(Random random) {
    return ImmutableMap.of(
        "service", service(random),
        "level", LEVELS.get(LEVEL_SHARES.draw(random)),
        "status", STATUSES.get(STATUS_SHARES.draw(random)),
        "path", path(random, 4),
        "src", address(random, Integer.SIZE),
        "host", "n" + random.nextInt(99) + rack(random),
        "message",
            Stream.generate(() -> Draws.oneOf(random, words)).limit(6).collect(joining(" ")));
  }

  private String service(Random random) {
    return "svc" + services.draw(random);
  }

  private String path(Random random, int depth) {
    return Stream.generate(() -> "p" + segments.draw(random))
        .limit(depth)
        .collect(joining("/", "/", "/"));
  }

  private static String rack(Random random) {
    return ".r" + random.nextInt(500) + ".dc" + random.nextInt(40) + ".example";
  }

  /** Returns an address in 10.0.0.0/8, of which only the leading bits may be set. */
  private static String address(Random random, int bits) {
    int address = (10 << 24) + random.nextInt(1 << 24);
    return InetAddresses.toAddrString(
        InetAddresses.fromInteger(address & (-1 << (Integer.SIZE - bits))));
  }
}
