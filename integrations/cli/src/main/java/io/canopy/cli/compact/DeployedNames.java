package io.canopy.cli.compact;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import io.canopy.filter.Filter;
import io.canopy.format.NamedFilter;
import io.canopy.routing.FilterIndex;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Passes the names of deployed filters on to the filters that replace them: first to an equal one,
 * then to one that covers it, to one that it covers, and to one that it overlaps. Filters are
 * compared conjunction by conjunction, since one that is packed with many seldom covers another
 * whole.
 */
final class DeployedNames {
  private static final Comparator<Claim> STRONGEST_FIRST =
      comparingDouble((Claim claim) -> -claim.share).thenComparingInt(Claim::place);

  private final List<NamedFilter> deployed;
  private final Set<Filter> unnamed;

  /** The filters that have a name, by the place of that name among the deployed. */
  private final SortedMap<Integer, Filter> heirs = new TreeMap<>();

  /** The conjunctions of the deployed filters that have no heir yet. */
  private final FilterIndex<Part> vacant = FilterIndex.create();

  private record Part(int place, int conjunction) {}

  /** A filter's bid for a name, by the share of that name's conjunctions that it is related to. */
  private record Claim(Filter heir, int place, double share) {}

  /**
   * Hands out names. Where it can, it keeps the old and new names together within {@code
   * mostNames}.
   */
  DeployedNames(List<NamedFilter> deployed, List<Filter> compacted, int mostNames) {
    this.deployed = deployed;
    this.unnamed = new LinkedHashSet<>(compacted);
    for (int place = 0; place < deployed.size(); place++) {
      Filter filter = deployed.get(place).filter();
      if (unnamed.remove(filter)) {
        heirs.put(place, filter);
      } else {
        for (int i = 0; i < filter.conjunctions().size(); i++) {
          vacant.put(new Part(place, i), filter.conjunctions().get(i));
        }
      }
    }
    passOn(vacant::coveredBy);
    passOn(vacant::covering);
    passOn(vacant::overlapping);
    reuseUnrelated(mostNames);
  }

  /** Returns the filters that took a name, in the order of the deployed. */
  List<NamedFilter> named() {
    return heirs.entrySet().stream()
        .map(heir -> new NamedFilter(deployed.get(heir.getKey()).name(), heir.getValue()))
        .toList();
  }

  /** Returns the filters that replace none. */
  Collection<Filter> unnamed() {
    return unnamed;
  }

  /** The strongest claim chooses first. A later one looks again, as its choice may be gone. */
  private void passOn(Function<Filter, List<Part>> related) {
    if (vacant.size() == 0) {
      return;
    }
    List<Claim> claims =
        unnamed.stream()
            .flatMap(filter -> bestClaim(filter, related).stream())
            .sorted(STRONGEST_FIRST)
            .toList();
    for (Claim first : claims) {
      Optional<Claim> open =
          heirs.containsKey(first.place) ? bestClaim(first.heir, related) : Optional.of(first);
      open.ifPresent(claim -> grant(claim.place, claim.heir));
    }
  }

  private Optional<Claim> bestClaim(Filter heir, Function<Filter, List<Part>> related) {
    Map<Integer, Long> partsByPlace =
        heir.conjunctions().stream()
            .flatMap(conjunction -> related.apply(conjunction).stream())
            .distinct()
            .collect(groupingBy(Part::place, counting()));
    return partsByPlace.entrySet().stream()
        .map(at -> new Claim(heir, at.getKey(), (double) at.getValue() / partsAt(at.getKey())))
        .min(STRONGEST_FIRST);
  }

  /** A full upstream has no room for a new name until an old one goes, so the old one is reused. */
  private void reuseUnrelated(int mostNames) {
    for (int place = 0; place < deployed.size() && !unnamed.isEmpty(); place++) {
      if (!heirs.containsKey(place) && deployed.size() + unnamed.size() > mostNames) {
        grant(place, unnamed.iterator().next());
      }
    }
  }

  private void grant(int place, Filter heir) {
    heirs.put(place, heir);
    unnamed.remove(heir);
    for (int i = 0; i < partsAt(place); i++) {
      vacant.remove(new Part(place, i));
    }
  }

  private int partsAt(int place) {
    return deployed.get(place).filter().conjunctions().size();
  }
}
