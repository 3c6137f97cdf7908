package io.canopy.broker.route;

import static org.assertj.core.api.Assertions.assertThat;

import io.canopy.broker.metric.Metric;
import io.canopy.broker.metric.Metrics;
import io.canopy.broker.queue.SharedMessage;
import io.canopy.broker.queue.Throttle;
import io.canopy.broker.stomp.Frame;
import io.canopy.filter.Filter;
import io.canopy.filter.event.Fields;
import io.canopy.filter.internal.Internals;
import io.canopy.format.EventFiles;
import io.canopy.format.body.BodyReader;
import io.canopy.routing.Changes;
import io.canopy.routing.Merging;
import io.canopy.routing.thin.Specification;
import io.canopy.routing.thin.ThinningGroup;
import io.netty.util.concurrent.GlobalEventExecutor;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RouterTest implements Neighbour {
  private static final String TOPIC = "/topic/t";

  private final Metrics metrics = new Metrics();
  private final Topics topics =
      new Topics(Merging.none(), ThinningGroup.builder(), new SubscriptionSpace(1 << 20, metrics));
  private final BodyReader bodies =
      new BodyReader(topics.attributes(), false, EventFiles.XmlLists.FLAT);
  private final Router router =
      new Router("here", topics, bodies, metrics, GlobalEventExecutor.INSTANCE);

  @Override
  public void ask(String destination, Changes changes) {}

  @Override
  public void askThinned(String destination, long number, Specification specification) {}

  @Override
  public void forward(SharedMessage message, List<Long> labels, Throttle publisher) {}

  private static Event event() {
    return new Event(new Frame("SEND").with("destination", TOPIC));
  }

  @Test
  void anEventThatLoopsRepeatsOrWasOvertakenIsPassedOver() {
    List<SharedMessage> delivered = new ArrayList<>();
    Recipient.Client client = (message, publisher) -> delivered.add(message);
    Wish all = new Wish(client, Filter.all());
    topics.change(TOPIC, List.of(), List.of(all));
    router.publish(event(), Throttle.NONE);
    for (String id : List.of("here-1", "a-1", "a-1", "a-3", "a-2", "b-2")) {
      router.relay(id, event(), List.of(), this, Throttle.NONE);
    }

    assertThat(delivered).hasSize(4);
    assertThat(metrics.get(Metric.STALE)).isEqualTo(3);
  }

  @Test
  void theNamesThatAreReadAreOneSetWhoeverReadsThem() {
    Set<String> names = topics.attributes();
    topics.change(TOPIC, List.of(), List.of(new Wish(this, Filter.parse("a = 1 AND b = 1"))));
    topics.join(TOPIC, new Application(this, 1, Specification.dc1("b", 1, 0).by("c")));
    topics.setFilter(Filter.parse("c = 1 AND d = 1"));

    Set<String> all = Set.of("a", "b", "c", "d");
    assertThat(names).isEqualTo(all).hasSameHashCodeAs(all);
  }

  @Test
  void anEventListsItsNamesAndSaysIfItsBodyAnswersToOthersToo() {
    assertThat(fieldsOf("application/json", "{\"a\":1}").keys())
        .startsWith("a", "destination", "content-type");
    assertThat(fieldsOf("text/plain", "a").keys()).startsWith("destination", "content-type");
    assertThat(fieldsOf("application/json", "{\"a\":1}").hasAliases()).isFalse();
    assertThat(fieldsOf("application/xml", "<e><a><b>1</b></a></e>").hasAliases()).isTrue();
  }

  private Fields fieldsOf(String type, String body) {
    Frame frame =
        new Frame("SEND").with("destination", TOPIC).with("content-type", type).withBody(body);
    return Internals.fieldsOf(new Event(frame).attributes(bodies));
  }

  @Test
  void aDestinationThatNobodyWantsIsForgotten() {
    List<Wish> one = List.of(new Wish(this, Filter.all()));
    topics.change(TOPIC, List.of(), one);
    assertThat(topics.isWanted(TOPIC)).isTrue();

    Application thinned = new Application(this, 1, Specification.dc1("x", 1, 0));
    topics.join(TOPIC, thinned);
    topics.change(TOPIC, one, List.of());
    assertThat(topics.isWanted(TOPIC)).isTrue();

    topics.leave(TOPIC, thinned);
    assertThat(topics.isWanted(TOPIC)).isFalse();
  }
}
