package io.canopy.format.upstream;

import io.canopy.filter.set.Line;
import io.canopy.filter.set.ValueSet;
import io.canopy.filter.value.Network;
import io.canopy.filter.value.NetworkText;
import io.canopy.filter.value.Texts;
import java.util.ArrayList;
import java.util.List;

/** Turns a set of values into the list of a pattern's field. */
final class Matchers {
  /** {@code ::ffff:0:0/96}, whose addresses Event Ruler takes for IPv4. */
  private static final Network MAPPED = new Network(true, 0, 0xFFFFL << Integer.SIZE, 96);

  private Matchers() {}

  /** Returns matchers that between them accept all of a set but for a missing value. */
  static List<Matcher> around(ValueSet values, Service service) {
    List<Matcher> matchers =
        new ArrayList<>(present(values.withAbsenceOf(ValueSet.NOTHING), service));
    if (service == Service.SNS
        && (matchers.contains(Matcher.EXISTS) || matchers.contains(Matcher.ANY_TEXT))) {
      // There, null and the empty string do not exist.
      return List.of(Matcher.EXISTS, Matcher.NULL, Matcher.of(""));
    } else if (matchers.contains(Matcher.EXISTS)) {
      return List.of(Matcher.EXISTS);
    }
    boolean negation = matchers.size() == 1 && matchers.get(0).kind() == Matcher.Kind.NEGATION;
    if (values.acceptsNull() && (service == Service.SNS || !negation)) {
      matchers.add(Matcher.NULL);
    }
    return matchers;
  }

  private static List<Matcher> present(ValueSet values, Service service) {
    if (values.view() == Line.PRESENCE) {
      return values.acceptsOtherTypes() ? List.of(Matcher.EXISTS) : List.of();
    } else if (values.view().readsText()) {
      return texts(values, service);
    }
    boolean numeric = values.view() == Line.NUMBER;
    List<Matcher> matchers =
        new ArrayList<>(numeric ? NumberMatchers.around(values, service) : booleans(values));
    if (values.acceptsOtherTypes()) {
      Matcher negation = numeric ? NumberMatchers.negation(values, service) : null;
      if (negation != null) {
        return List.of(negation);
      }
      matchers.add(Matcher.ANY_TEXT);
      matchers.addAll(numeric ? booleans(ValueSet.ANY_VALUE) : NumberMatchers.ANY_NUMBER);
    }
    return matchers;
  }

  private static List<Matcher> booleans(ValueSet values) {
    return List.of(true, false).stream().filter(values::accepts).map(Matcher::of).toList();
  }

  private static List<Matcher> texts(ValueSet values, Service service) {
    List<Matcher> matchers;
    if (values.acceptsOtherTypes()) {
      matchers = List.of(Matcher.EXISTS);
    } else if (values.view() == Line.NETWORK) {
      return networks(Subnets.of(values), service);
    } else if (values.view() == Line.TIME) {
      return List.of(Matcher.ANY_TEXT);
    } else {
      matchers = TextMatchers.around(values, service);
    }
    boolean saysNothing = matchers.contains(Matcher.EXISTS) || matchers.contains(Matcher.ANY_TEXT);
    Matcher negation =
        saysNothing && values.view().readsAllText() ? TextMatchers.negation(values, service) : null;
    return negation != null ? List.of(negation) : matchers;
  }

  /**
   * The services' {@code cidr} takes only plain addresses: no network, and no IPv6 address with a
   * dotted end. Wildcards let those through or, for SNS, the octets are matched as text.
   */
  private static List<Matcher> networks(Subnets subnets, Service service) {
    if (service == Service.SNS) {
      return TextMatchers.around(subnets.asText(), service);
    }
    List<Matcher> matchers = new ArrayList<>();
    String shared = Subnets.startOf(subnets.tops().get(0));
    for (Network top : subnets.tops()) {
      shared = shared.substring(0, Texts.sharedLength(shared, Subnets.startOf(top)));
      matchers.add(addresses(top));
    }
    matchers.add(Matcher.of("wildcard", shared + "*/*"));
    if (subnets.tops().stream().anyMatch(Network::v6)) {
      matchers.add(Matcher.of("wildcard", "*:*.*"));
    }
    return matchers;
  }

  private static Matcher addresses(Network network) {
    int common = Math.min(network.length(), MAPPED.length());
    if (network.shortened(common).equals(MAPPED.shortened(common))) {
      return Matcher.of("wildcard", "*:*");
    } else if (network.isAddress() && !network.v6()) {
      return Matcher.of(NetworkText.print(network));
    }
    // A mask must leave a bit free.
    Network masked = network.isAddress() ? network.shortened(network.length() - 1) : network;
    return Matcher.range("cidr", NetworkText.print(masked));
  }
}
