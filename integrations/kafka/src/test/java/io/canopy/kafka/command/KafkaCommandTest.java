package io.canopy.kafka.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KafkaCommandTest {
  @ParameterizedTest
  @CsvSource({
    "'', 2, Missing required option: '--events",
    "--events s, 2, one topic cannot serve two ends",
    "--events e --shard-by t --shards 0, 2, from 1 to 500",
    "--events e --config absent.properties, 1, absent.properties"
  })
  void whatCannotStartIsSaidInALine(String more, int status, String cause) {
    StringWriter said = new StringWriter();
    String arguments =
        "--bootstrap-server 127.0.0.1:1 --subscriptions s --matches m --receipts r " + more;

    assertThat(KafkaCommand.run(new PrintWriter(said, true), arguments.strip().split(" ", -1)))
        .isEqualTo(status);
    assertThat(said.toString()).startsWith("canopy: ").contains(cause);
  }
}
