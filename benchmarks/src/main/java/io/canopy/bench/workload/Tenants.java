package io.canopy.bench.workload;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Live queries on the rows of 2,000 tenants, each of which also has five columns of its own. */
final class Tenants implements Distribution {
  private static final int ROOMS = 300;
  private static final int OWNERS = 300;
  private static final int BOARDS = 150;
  private static final int STORES = 60;
  private static final int OWN_COLUMNS = 5;
  private static final int OWN_VALUES = 200;
  private static final List<String> TABLES = List.of("posts", "cards", "sales", "forms");
  private static final List<String> STATES = List.of("draft", "open", "held", "shipped", "closed");

  private final Weights activity = Weights.zipf(2000, 0.7);

  @Override
  public List<Criterion> filter(Random random) {
    int tenant = activity.draw(random);
    double kind = random.nextDouble();
    List<Criterion> terms = new ArrayList<>();
    terms.add(Criterion.is("tenant", "t" + tenant));
    if (kind < 0.35) {
      terms.add(Criterion.is("tbl", "posts"));
      terms.add(Criterion.is("room", "r" + random.nextInt(ROOMS)));
    } else if (kind < 0.6) {
      terms.add(Criterion.is("tbl", "cards"));
      terms.add(Criterion.is("owner", "u" + random.nextInt(OWNERS)));
    } else if (kind < 0.7) {
      terms.add(Criterion.is("tbl", "cards"));
      terms.add(Criterion.is("board", "b" + random.nextInt(BOARDS)));
      terms.add(Criterion.notIn("state", List.of("closed")));
    } else if (kind < 0.85) {
      terms.add(Criterion.is("tbl", "sales"));
      terms.add(Criterion.is("store", "s" + random.nextInt(STORES)));
      terms.add(Criterion.compare("total", ">", 50 * random.nextInt(20)));
    } else {
      terms.add(Criterion.is("tbl", "forms"));
      terms.add(
          Criterion.is(
              column(tenant, random.nextInt(OWN_COLUMNS)), "v" + random.nextInt(OWN_VALUES)));
    }
    return terms;
  }

  @Override
  public Map<String, Object> event(Random random) {
    int tenant = activity.draw(random);
    String table = Draws.oneOf(random, TABLES);
    Map<String, Object> event = new LinkedHashMap<>();
    event.put("tenant", "t" + tenant);
    event.put("tbl", table);
    event.put("row", random.nextInt(1_000_000_000));
    switch (table) {
      case "posts" -> event.put("room", "r" + random.nextInt(ROOMS));
      case "cards" -> {
        event.put("owner", "u" + random.nextInt(OWNERS));
        event.put("board", "b" + random.nextInt(BOARDS));
        event.put("state", Draws.oneOf(random, STATES));
      }
      case "sales" -> {
        event.put("store", "s" + random.nextInt(STORES));
        event.put("total", random.nextInt(1000));
      }
      default -> {
        for (int number = 0; number < OWN_COLUMNS; number++) {
          event.put(column(tenant, number), "v" + random.nextInt(OWN_VALUES));
        }
      }
    }
    return event;
  }

  private static String column(int tenant, int number) {
    return "c" + tenant + "_" + number;
  }
}
