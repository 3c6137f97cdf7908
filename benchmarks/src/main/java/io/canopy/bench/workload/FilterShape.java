package io.canopy.bench.workload;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Ordinary filters that differ only in a number, and that can each turn an index into a scan. In a
 * template, <code>{n}</code> is the filter's number, <code>{x}</code> one more in hexadecimal, and
 * <code>{m}</code> another number that follows from it. Event n matches filter n.
 */
public enum FilterShape {
  EQUALITY("user = 'u{n}'", "{'user':'u{n}'}"),
  IPV6_HOSTS("src <<= '2001:db8::{x}'", "{'src':'2001:db8::{x}'}"),
  TWO_TAGS("EXISTS (tag = 't{n}') AND EXISTS (tag = 'u{m}')", "{'tag':['a','t{n}','b','u{m}']}"),
  SHARED_LITERAL(
      "line LIKE '%connection refused%host-{n} %'",
      "{'line':'error: connection refused by host-{n} again'}"),
  OWN_COLUMNS("tenant = 't{n}' AND c{n} = 'v'", "{'tenant':'t{n}','c{n}':'v'}"),
  SIX_GROUPS(groups(6), "{'b0':{m},'a1':{n},'b2':{m},'a3':{n},'b4':{m},'a5':{n}}"),
  SEVEN_GROUPS(groups(7), "{'b0':{m},'a1':{n},'b2':{m},'a3':{n},'b4':{m},'a5':{n},'b6':{m}}"),
  WORD_AND_NOT_ANOTHER(
      "line LIKE '%w{m}w%' AND line NOT LIKE '%test%'", "{'line':'it says w{m}w here'}"),
  /** Its events match every filter. */
  ALL_BUT_MY_OWN("room = 'lobby' AND sender <> 'u{n}'", "{'room':'lobby','sender':'guest{n}'}"),
  /** Its one event is a list of 100 objects, each of which nearly matches a filter, or does. */
  LIST_OF_100(100),
  /** The same with 1,000 objects. */
  LIST_OF_1000(1000);

  /** The fewest filters that are measured, so that every size is given the same events. */
  public static final int EVENTS = 2000;

  /** Two primes, which scatter the filters' numbers without a repeat among the first 100,003. */
  private static final long STRIDE = 7919;

  private static final int MODULUS = 100_003;

  private final String filter;
  private final String event;

  /** Takes the event with single quotes in place of JSON's double ones. */
  FilterShape(String filter, String event) {
    this.filter = filter;
    this.event = event.replace('\'', '"');
  }

  FilterShape(int objects) {
    this(
        "item.sku = 's{n}' AND item.count > {last digit}",
        IntStream.range(0, objects)
            .mapToObj(n -> "{'sku':'s" + n * 7 + "','count':" + n * 3 % 11 + "}")
            .collect(joining(",", "{'item':[", "]}")));
  }

  private static String groups(int count) {
    return IntStream.range(0, count)
        .mapToObj(group -> "(a" + group + " = {n} OR b" + group + " = {m})")
        .collect(joining(" AND "));
  }

  /** Returns its name among the workloads, such as {@code two-tags}. */
  public String workload() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  static List<String> workloads() {
    return Arrays.stream(values()).map(FilterShape::workload).toList();
  }

  static Optional<FilterShape> ofWorkload(String name) {
    return Arrays.stream(values()).filter(shape -> shape.workload().equals(name)).findFirst();
  }

  Workload generate(int filters, int mostEvents) {
    return new Workload(
        IntStream.range(0, filters)
            .mapToObj(n -> new Subscription("f" + n, fill(filter, n), null))
            .toList(),
        IntStream.range(0, Math.min(filters, EVENTS))
            .mapToObj(n -> fill(event, n))
            .distinct()
            .limit(mostEvents)
            .toList());
  }

  private static String fill(String template, int n) {
    return template
        .replace("{n}", Integer.toString(n))
        .replace("{x}", Integer.toHexString(n + 1))
        .replace("{m}", Long.toString(n * STRIDE % MODULUS))
        .replace("{last digit}", Integer.toString(n % 10));
  }
}
