package io.canopy.routing.index.node;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ValueTableTest {
  /** Short texts have keys of their own. Long ones share a key where "Aa" stands for "BB". */
  private static String value(int n) {
    return n % 3 == 0 ? "v" + n : "a long start " + n / 3 + (n % 3 == 1 ? "Aa" : "BB");
  }

  @Property(seed = "1", tries = 13)
  void eachVersionStaysWhatAMapWasAtTheTime(@ForAll long seed) {
    Random random = new Random(seed);
    int values = 1 << random.nextInt(13);
    Map<Object, TreeNode> map = new HashMap<>();
    Map<ValueTable, Map<Object, TreeNode>> versions = new HashMap<>();
    ValueTable table = ValueTable.of(map);
    for (int step = 0; step < 8 * values; step++) {
      String value = value(random.nextInt(values));
      boolean removes = map.containsKey(value) && random.nextInt(8) < step / values;
      TreeNode node = removes ? null : Nodes.ofOneEntry();
      table = table.with(value, unused -> node);
      map.compute(value, (unused, old) -> node);
      if (random.nextInt(values) == 0) {
        versions.put(table, Map.copyOf(map));
      }
    }
    versions.put(table, map);

    versions.forEach((version, expected) -> assertHolds(version, expected, values));
  }

  private static void assertHolds(ValueTable table, Map<Object, TreeNode> expected, int values) {
    Map<Object, TreeNode> listed = new HashMap<>();
    table.forEach(listed::put);
    assertThat(listed).isEqualTo(expected).hasSize(table.size());
    for (int n = 0; n < values; n++) {
      TreeNode node = table.get(value(n));
      assertThat(node == null || node.size == 0 ? null : node).isSameAs(expected.get(value(n)));
    }
  }
}
