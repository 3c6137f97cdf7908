package io.canopy.format.upstream;

import io.canopy.filter.set.Interval;
import io.canopy.filter.set.Line;
import io.canopy.filter.set.ValueSet;
import io.canopy.filter.value.Network;
import io.canopy.filter.value.NetworkText;
import java.util.ArrayList;
import java.util.List;

/** The fewest networks of a set that have all its others inside them. */
record Subnets(List<Network> tops) {
  static Subnets of(ValueSet networks) {
    List<Network> tops = new ArrayList<>();
    collect(networks, Network.ALL_V4, tops);
    collect(networks, Network.ALL_V6, tops);
    return new Subnets(tops);
  }

  private static void collect(ValueSet networks, Network network, List<Network> tops) {
    if (networks.holds(network)) {
      tops.add(network);
    } else if (!networks.avoids(Interval.under(Line.NETWORK, network))) {
      collect(networks, network.lowerHalf(), tops);
      collect(networks, network.upperHalf(), tops);
    }
  }

  /** Returns texts among which is each spelling of all that is inside these networks. */
  ValueSet asText() {
    List<Interval> texts = new ArrayList<>();
    for (Network top : tops) {
      String start = startOf(top);
      if (top.isAddress() && !top.v6()) {
        texts.add(Interval.of(Line.TEXT, start));
        texts.add(Interval.of(Line.TEXT, start + "/32"));
      } else {
        texts.add(Interval.under(Line.TEXT, start));
      }
    }
    return ValueSet.of(Line.TEXT, texts);
  }

  /** Returns the whole octets of an IPv4 network. IPv6 has too many spellings to have any start. */
  private static String startOf(Network network) {
    if (network.v6()) {
      return "";
    }
    String text = NetworkText.print(network);
    int end = 0;
    for (int octet = 0; octet < network.length() / Byte.SIZE; octet++) {
      end = text.indexOf('.', end) + 1;
    }
    return network.isAddress() ? text : text.substring(0, end);
  }
}
