package io.canopy.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Clients as they come: old, used to JMS, or careless of types and escapes. */
class DefaultsOfClientsTest {
  @RegisterExtension final Routers routers = new Routers();

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '"',
      value = {
        "JMSCorrelationID = '007', correlation-id, 007",
        "JMSType = 'car', type, car",
        "JMSPriority > 6, priority, 7",
        "JMSPriority = 4 AND x = 1, x, 1",
        "JMSDeliveryMode = 'PERSISTENT', persistent, true",
        "JMSDeliveryMode = 'NON_PERSISTENT' AND x = 1, x, 1",
        "JMSTimestamp < 1000, timestamp, 999",
        "JMSTimestamp > 1000 AND x = 1, x, 1",
        "JMSMessageID LIKE '%-%' AND x = 1, x, 1",
        "JMSType = 'own', JMSType, own"
      })
  void jmsNamesReadTheHeadersOverALinkToo(String selector, String header, String value)
      throws IOException {
    Broker near = routers.start();
    Broker far = routers.start(near);
    Client reader = routers.connect(far).subscribe(selector);
    routers.awaitPath(near, far);
    Client publisher = routers.connect(near);
    publisher.publish("{\"wanted\":false}");
    publisher.publish("{\"wanted\":true}", header, value);

    assertThat(reader.stomp.receive().text()).contains("true");
  }

  @Test
  void aClientOfStomp10NeedsNoIdsAndKnowsNoEscapes() throws IOException {
    Broker router = routers.start(routers.builder().login("ann", "secret"));
    Client modern = routers.connect(router, "login", "ann", "passcode", "secret").subscribe("");
    Client old = routers.dial(router);
    old.write(
        "CONNECT\nlogin: ann\npasscode: secret\n\n\0\nSUBSCRIBE\ndestination: /topic/t\nselector: path = 'C:\\tmp'\n\n\0"
            + "SEND\ndestination:/topic/t\npath:C:\\tmp\n\nhello\0"
            + "UNSUBSCRIBE\ndestination:/topic/t\n\n\0SEND\ndestination:/topic/t\npath:C:\\tmp\n\nlater\0DISCONNECT\n\n\0");

    assertThat(old.rest())
        .contains("version:1.0", "\npath:C:\\tmp\n", "hello")
        .doesNotContain("later", "ERROR", "subscription:");
    assertThat(modern.stomp.receive().headers()).containsEntry("path", "C:\\tmp");
  }

  @Test
  void aPasscodeIsTakenAsItIsOrEscaped() throws IOException {
    Broker router = routers.start(routers.builder().login("ann", "a:b\\c"));

    routers.connect(router, "login", "ann", "passcode", "a:b\\c");
    routers.connect(router, "login", "ann", "passcode", "a\\cb\\\\c");
    assertThatThrownBy(() -> routers.connect(router, "login", "ann", "passcode", "a\\cb\\c"))
        .hasMessageContaining("wrong login");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void jsonSentAsTextIsReportedOnceOrReadByOption(boolean reads) throws IOException {
    Broker router = routers.start(routers.builder().textAsJson(reads));
    Client reader = routers.connect(router).subscribe("price > 100");
    Client publisher = routers.connect(router);
    for (String body : List.of("just words", " {\"price\":120}", "{\"price\":130}")) {
      publisher.publish(body, "content-type", "text/plain; charset=UTF-8");
    }

    assertThat(reader.queued()).hasSize(reads ? 2 : 0);
    assertThat(routers.notices)
        .hasSize(reads ? 0 : 1)
        .allMatch(notice -> notice.contains("text/plain") && notice.contains("--text-as-json"));
  }
}
