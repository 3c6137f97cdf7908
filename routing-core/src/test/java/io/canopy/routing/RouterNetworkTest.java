package io.canopy.routing;

import static io.canopy.routing.Examples.event;
import static io.canopy.routing.Examples.filter;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.canopy.filter.Filter;
import io.canopy.routing.RouterNetwork.Journey;
import io.canopy.routing.RouterNetwork.Totals;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RouterNetworkTest {
  private final RouterNetwork network = RouterNetwork.of(RoutingTable.builder());

  @Test
  void totalsCountEachMessageItsBytesAndEachHop() {
    network.link("A", "B");
    network.link("B", "C");
    network.subscribe("C", "ann", filter("x = 'é'"));
    network.subscribe("C", "bob", filter("x = 'é'"));
    assertThat(network.publish("A", event("x", "é")))
        .isEqualTo(new Journey(List.of("ann", "bob"), 2, 0));
    assertThat(network.publish("A", event("x", "e"))).isEqualTo(new Journey(List.of(), 0, 0));
    assertThat(network.totals()).isEqualTo(new Totals(2, 16, 2, 0));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 5})
  void aMergedListTakesFewerEncodedBytesThanTheTextOfItsValuesUnmerged(int routersWithClients) {
    RouterNetwork merging =
        RouterNetwork.of(RoutingTable.<RouterNetwork.Endpoint>builder().merging(Merging.perfect()));
    for (RouterNetwork chain : List.of(network, merging)) {
      for (int router = 1; router < 5; router++) {
        chain.link("r" + (router - 1), "r" + router);
      }
      for (int user = 0; user < 200; user++) {
        chain.subscribe(
            "r" + user % routersWithClients, "c" + user, filter("user = 'u" + user + "'"));
      }
    }
    assertThat(merging.encodedBytes()).isPositive().isLessThan(network.totals().controlBytes());
  }

  @Test
  void aLinkThatComesUpAgainIsSentItsFiltersAgain() {
    network.subscribe("A", "ann", filter("x = 'a long way to spell it'"));
    network.link("A", "B");
    long once = network.encodedBytes();
    network.unlink("B", "A");
    network.link("A", "B");
    assertThat(network.encodedBytes()).isPositive().isEqualTo(2 * once);
  }

  @Test
  void aHopIsAFalsePositiveIfNobodyBeyondItWantsTheEvent() {
    RouterNetwork tight =
        RouterNetwork.of(
            RoutingTable.<RouterNetwork.Endpoint>builder()
                .merging(Merging.imperfect(Budget.ofFilters(1))));
    tight.link("A", "B");
    tight.link("B", "C");
    tight.subscribe("C", "cyd", filter("x = 1 OR y = 1"));
    tight.subscribe("B", "bob", filter("x = 2"));
    assertThat(tight.publish("A", event("x", 2))).isEqualTo(new Journey(List.of("bob"), 2, 1));
    assertThat(tight.publish("A", event("x", 3))).isEqualTo(new Journey(List.of(), 2, 2));
    assertThat(tight.totals().falsePositiveHops()).isEqualTo(3);
  }

  @Test
  void aLinkThatWouldCloseACycleIsRefusedUntilAnotherGoes() {
    network.link("A", "B");
    network.link("B", "C");
    network.subscribe("A", "A", Filter.all());
    assertThatIllegalArgumentException()
        .isThrownBy(() -> network.link("C", "A"))
        .withMessageContaining("cycle");
    assertThat(network.publish("C", event("x", 1)).hops()).isEqualTo(2);
    network.unlink("A", "B");
    assertThat(network.publish("C", event("x", 1)).clients()).isEmpty();
    network.link("C", "A");
    assertThat(network.publish("C", event("x", 1))).isEqualTo(new Journey(List.of("A"), 1, 0));
  }

  @Test
  void inAHierarchyEveryEventClimbsToTheTop() {
    network.link("left", "top", Role.PARENT);
    network.link("right", "top", Role.PARENT);
    network.subscribe("right", "ann", filter("x = 1"));
    assertThat(network.publish("left", event("x", 1))).isEqualTo(new Journey(List.of("ann"), 2, 0));
    assertThat(network.publish("left", event("x", 2))).isEqualTo(new Journey(List.of(), 1, 1));
  }
}
