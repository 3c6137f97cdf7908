package io.canopy.bench.jmh;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.canopy.bench.workload.Workloads;
import java.io.IOException;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/** The yardstick of a match from text: Jackson reads each key and value, and nothing is kept. */
public class ParsingBenchmark extends Defaults {
  private static final JsonFactory JSON = new JsonFactory();

  private List<String> events;

  @Setup
  public void load() {
    events = Workloads.named(workload, filters).events();
    System.gc();
  }

  /** Returns a sum that needs every token, so that none is skipped. */
  @Benchmark
  public int tokenise(Cursor cursor) throws IOException {
    int sum = 0;
    try (JsonParser parser = JSON.createParser(cursor.next(events))) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        sum += token.isNumeric() ? (int) parser.getDoubleValue() : parser.getText().length();
      }
    }
    return sum;
  }
}
