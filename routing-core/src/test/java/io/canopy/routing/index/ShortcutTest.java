package io.canopy.routing.index;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ShortcutTest {
  /** The first is what shortcuts are for. Each of the others is a reason why one may not do. */
  private static final List<String> FORMS =
      List.of(
          "account = 'account-%d' AND size > %d",
          "account = 'account-%d' AND own%d = 1",
          "account IN ('account-%d', 'account-%d')",
          "account = 'account-%d' AND (size IS NULL OR size > %d)",
          "account = 'account-%d' AND note LIKE '%%a%%' AND note LIKE '%%%d%%'",
          "account = 'account-%d' AND EXISTS (tag = %d)",
          "account = 'account-%d' AND size * 2 > %d",
          "account = 'account-0' AND size BETWEEN %d AND 400 + %d",
          "region = %d AND size > %d");

  private final Tree<Integer> tree = new Tree<>();

  private record Added(Conjunction filter, int key, int shortcut) {}

  /** A list gets the shortcut to its first value, as a shortcut from an older root might be. */
  private Added add(String selector, int key) {
    Conjunction filter = (Conjunction) Filter.parse(selector);
    tree.add(filter, key, key);
    Filter guessed = Filter.parse(selector.replaceFirst(", '.*'", ""));
    return new Added(filter, key, tree.shortcutTo((Conjunction) guessed));
  }

  @Test
  void nearlyAllEqualitiesAreRemovedByTheirShortcuts() {
    List<Added> all =
        IntStream.range(0, 2000)
            .mapToObj(key -> add("id = 'customer-" + key % 700 + "' AND kind = " + key % 3, key))
            .toList();

    List<Added> left =
        all.stream().filter(each -> !tree.removeBy(each.shortcut, each.key)).toList();

    assertThat(left).hasSizeLessThan(50);
    assertThat(tree.keys())
        .containsExactlyInAnyOrderElementsOf(left.stream().map(Added::key).toList());
  }

  @Property(seed = "16", tries = 12)
  void aTreeAnswersAsThePlainEvaluatorDoesWhereverShortcutsLead(@ForAll long seed) {
    Random random = new Random(seed);
    List<Added> held = new ArrayList<>();
    int taken = 0;
    for (int step = 0; step < 600 || !held.isEmpty(); step++) {
      if (step < 600) {
        String form = FORMS.get(random.nextBoolean() ? 0 : random.nextInt(FORMS.size()));
        held.add(add(form.formatted(random.nextInt(60), random.nextInt(300)), step));
      }
      if (step >= 600 || random.nextInt(4) == 0) {
        Added gone = held.remove(random.nextInt(held.size()));
        if (tree.removeBy(gone.shortcut, gone.key)) {
          taken++;
        } else {
          tree.remove(gone.filter, gone.key, gone.key);
        }
      }
      tree.publish();
      assertHolds(held, random);
    }
    assertThat(taken).isBetween(100, 500);
  }

  private void assertHolds(List<Added> held, Random random) {
    Notification event =
        Notification.of(
            Map.of("account", "account-" + random.nextInt(60), "size", random.nextInt(400)));
    assertThat(tree.size()).isEqualTo(held.size());
    assertThat(tree.match(event).stream().sorted().toList())
        .isEqualTo(
            held.stream().filter(each -> each.filter.matches(event)).map(Added::key).toList());
    assertThat(tree.attributes())
        .isEqualTo(
            held.stream().flatMap(each -> each.filter.attributes().stream()).collect(toSet()));
  }
}
