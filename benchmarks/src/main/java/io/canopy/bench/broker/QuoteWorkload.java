package io.canopy.bench.broker;

import io.canopy.broker.stomp.Frame;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Subscriptions, and stock quotes that are published over and over. All bodies have one length, and
 * a place for the event's number.
 *
 * @param selectors those of each connection
 * @param matches for each quote, how many subscriptions of each connection want it
 */
public record QuoteWorkload(List<List<String>> selectors, List<Frame> quotes, List<int[]> matches) {
  static final String TOPIC = "/topic/quotes";

  /** Where in a body the event's number stands, and in how many digits. */
  static final int NUMBER_AT = 10;

  static final int DIGITS = 9;

  private static final int QUOTES = 2000;
  private static final int PRICES = 1000;
  private static final int CONNECTIONS = 100;
  private static final int JSON_BYTES = 200;

  // The paper's stream has 500 companies, and messages of 3.5 KB.
  private static final int COMPANIES = 500;
  private static final int XML_BYTES = 3584;

  /** Returns the paper's load: so many subscribers that each get every XML quote. */
  public static QuoteWorkload xml(int subscribers) {
    List<Frame> quotes = IntStream.range(0, COMPANIES).mapToObj(QuoteWorkload::xmlQuote).toList();
    return unfiltered(subscribers, quotes);
  }

  /** Returns JSON quotes for one subscriber who wants them all. */
  public static QuoteWorkload unfiltered() {
    return unfiltered(1, List.of(jsonQuote(0, 0)));
  }

  private static QuoteWorkload unfiltered(int subscribers, List<Frame> quotes) {
    int[] once = IntStream.generate(() -> 1).limit(subscribers).toArray();
    return new QuoteWorkload(
        Collections.nCopies(subscribers, List.of("")),
        quotes,
        Collections.nCopies(quotes.size(), once));
  }

  /**
   * Returns subscriptions to a symbol above a price, of which a JSON quote meets one on average.
   */
  public static QuoteWorkload selective(int subscriptions) {
    Random random = new Random(1);
    int symbols = subscriptions / 2;
    int[] floors = random.ints(subscriptions, 0, PRICES).toArray();
    List<List<String>> selectors = new ArrayList<>();
    IntStream.range(0, CONNECTIONS).forEach(unused -> selectors.add(new ArrayList<>()));
    for (int i = 0; i < subscriptions; i++) {
      selectors.get(i % CONNECTIONS).add("symbol = 'S" + i / 2 + "' AND price > " + floors[i]);
    }
    List<Frame> quotes = new ArrayList<>();
    List<int[]> matches = new ArrayList<>();
    while (quotes.size() < QUOTES) {
      int symbol = random.nextInt(symbols);
      int price = random.nextInt(PRICES);
      int[] wanted = new int[CONNECTIONS];
      for (int i = 2 * symbol; i < 2 * symbol + 2; i++) {
        wanted[i % CONNECTIONS] += price > floors[i] ? 1 : 0;
      }
      quotes.add(jsonQuote(symbol, price));
      matches.add(wanted);
    }
    return new QuoteWorkload(selectors, quotes, matches);
  }

  /** The symbol and price are in the headers too, since Artemis reads no body. */
  private static Frame jsonQuote(int symbol, int price) {
    String start =
        "{\"order\":\"000000000\",\"symbol\":\"S%s\",\"price\":%s,\"note\":\""
            .formatted(symbol, price);
    return send("application/json", start + "x".repeat(JSON_BYTES - start.length() - 2) + "\"}")
        .with("symbol", "S" + symbol)
        .with("price", price);
  }

  private static Frame xmlQuote(int company) {
    StringBuilder quote = new StringBuilder("<quote n=\"000000000\">");
    quote.append("<Symbol>S").append(company).append("</Symbol>");
    for (int field = 0; quote.length() < XML_BYTES - 64; field++) {
      quote.append("<Field%s>%s.25</Field%1$s>".formatted(field, company + field));
    }
    String end = "</quote>";
    return send(
        "application/xml", quote + " ".repeat(XML_BYTES - quote.length() - end.length()) + end);
  }

  private static Frame send(String type, String body) {
    return new Frame("SEND").with("destination", TOPIC).with("content-type", type).withBody(body);
  }

  int bodyLength() {
    return quotes.get(0).body().length;
  }

  /** Returns how many messages a connection is due for the event of a number. */
  int due(int connection, int number) {
    return matches.get(number % quotes.size())[connection];
  }
}
