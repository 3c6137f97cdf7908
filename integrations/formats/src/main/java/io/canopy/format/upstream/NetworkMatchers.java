package io.canopy.format.upstream;

import io.canopy.filter.value.Network;
import io.canopy.filter.value.NetworkText;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Writes a set of networks. The services' {@code cidr} takes only plain addresses: no network, and
 * no IPv6 address with a dotted end. Further entries let those through. Few rules may have
 * wildcards, so IPv4 does without them.
 */
final class NetworkMatchers {
  /** {@code ::ffff:0:0/96}, whose addresses Event Ruler takes for IPv4. */
  private static final Network MAPPED = new Network(true, 0, 0xFFFFL << Integer.SIZE, 96);

  private NetworkMatchers() {}

  static List<Matcher> around(Subnets subnets, PatternStyle style) {
    List<Network> tops = subnets.tops();
    if (style.keepsNetworks()
        && (style.service() == Service.SNS || tops.stream().allMatch(NetworkMatchers::isOctets))) {
      return TextMatchers.around(subnets.asText(), style.service());
    }
    List<Matcher> matchers = new ArrayList<>();
    tops.forEach(top -> matchers.add(addresses(top)));
    if (!style.keepsNetworks()) {
      return matchers;
    } else if (tops.stream().anyMatch(Network::v6)) {
      matchers.add(Matcher.of("wildcard", "*/*"));
      matchers.add(Matcher.of("wildcard", "*:*.*"));
    } else {
      int shortest = tops.stream().mapToInt(Network::length).min().orElseThrow();
      IntStream.rangeClosed(shortest, Integer.SIZE)
          .forEach(length -> matchers.add(Matcher.of("suffix", "/" + length)));
    }
    return matchers;
  }

  /** Tells whether the start of a text alone says that it lies in a network. */
  private static boolean isOctets(Network network) {
    return !network.v6() && network.length() > 0 && network.length() % Byte.SIZE == 0;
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
