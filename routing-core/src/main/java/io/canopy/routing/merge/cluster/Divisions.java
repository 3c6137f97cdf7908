package io.canopy.routing.merge.cluster;

import io.canopy.routing.traffic.Side;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;

/** Proposes ways to divide the members of a cluster, each by one member that is drawn at random. */
final class Divisions {
  /** A division by what the members read is tried if it gives at most so many parts. */
  private static final int MOST_SHAPES = 8;

  private Divisions() {}

  /** Returns two or more parts, unless there is only one member. */
  static List<List<Member>> draw(List<Member> members, SplittableRandom random) {
    Member pivot = members.get(random.nextInt(members.size()));
    List<Side> sides = pivot.outline.box().sides();
    if (!sides.isEmpty() && members.size() > 2) {
      Side side = sides.get(random.nextInt(sides.size()));
      List<List<Member>> parts =
          switch (random.nextInt(5)) {
            case 0 -> by(members, member -> member.outline.box().overlaps(side));
            case 1 -> by(members, member -> member.outline.box().startsBefore(side));
            case 2 -> by(members, member -> member.outline.box().endsAfter(side));
            case 3 -> by(members, member -> member.outline.filter.attributes());
            default -> List.of();
          };
      if (parts.size() > 1 && parts.size() <= MOST_SHAPES) {
        return parts;
      }
    }
    return by(members, pivot::equals);
  }

  private static List<List<Member>> by(List<Member> members, Function<Member, Object> kind) {
    Map<Object, List<Member>> parts = new LinkedHashMap<>();
    members.forEach(
        member ->
            parts.computeIfAbsent(kind.apply(member), unused -> new ArrayList<>()).add(member));
    return List.copyOf(parts.values());
  }
}
