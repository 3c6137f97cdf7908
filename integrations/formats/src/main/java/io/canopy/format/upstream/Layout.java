package io.canopy.format.upstream;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterables;
import io.canopy.format.json.JsonOutput;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A whole pattern: the fields that all its branches agree on, and the rest under {@code $or}. */
record Layout(Branch common, List<Branch> alternatives) {
  static Layout of(Branch only) {
    return new Layout(only, List.of());
  }

  /** Returns the pattern for any of some branches, of which there is at least one. */
  static Layout of(List<Branch> given) {
    List<Branch> branches = new ArrayList<>();
    for (List<Branch> alike : grouped(given, branch -> branch.fields().keySet())) {
      branches.addAll(separated(joined(alike)));
    }
    Branch first = branches.get(0);
    Set<String> differing =
        first.fields().keySet().stream()
            .filter(
                name ->
                    !branches.stream()
                        .allMatch(branch -> first.matchers(name).equals(branch.fields().get(name))))
            .collect(Collectors.toSet());
    Branch common = first.without(differing);
    List<Branch> rest =
        branches.stream().map(branch -> branch.without(common.fields().keySet())).toList();
    return rest.contains(Branch.ANYTHING) ? of(common) : new Layout(common, rest);
  }

  /** Makes one of the branches that differ in one field alone. */
  private static List<Branch> joined(List<Branch> alike) {
    List<Branch> branches = alike;
    for (String name : alike.get(0).fields().keySet()) {
      if (branches.size() > 1) {
        branches =
            grouped(branches, branch -> branch.without(Set.of(name))).stream()
                .map(Branch::around)
                .toList();
      }
    }
    return branches;
  }

  /**
   * Event Ruler takes a branch for a repeat, and loses it, if it shares a combination of matchers
   * with an earlier one that has the same fields. So each combination is left in one branch only.
   */
  private static List<Branch> separated(List<Branch> alike) {
    List<Branch> apart = new ArrayList<>();
    for (Branch branch : alike) {
      List<Branch> pieces = List.of(branch);
      // Past the limit the pattern is refused anyway, and this would take ever longer.
      for (int i = 0;
          i < apart.size() && apart.size() + pieces.size() <= Service.MOST_BRANCHES;
          i++) {
        Branch earlier = apart.get(i);
        pieces = pieces.stream().flatMap(piece -> piece.minus(earlier).stream()).toList();
      }
      apart.addAll(pieces);
    }
    return apart;
  }

  private static Collection<List<Branch>> grouped(
      List<Branch> branches, Function<Branch, Object> key) {
    Map<Object, List<Branch>> groups = new LinkedHashMap<>();
    for (Branch branch : branches) {
      groups.computeIfAbsent(key.apply(branch), absent -> new ArrayList<>()).add(branch);
    }
    return groups.values();
  }

  /** Returns the limit of a service that this breaks, or null if it breaks none. */
  @Nullable String brokenLimit(Service service) {
    if (alternatives.size() > Service.MOST_BRANCHES) {
      return "the limit of " + Service.MOST_BRANCHES + " branches";
    }
    Collection<List<Matcher>> fields = byField().values();
    if (!Wildcards.fit(fields, service)) {
      return "the limit on the complexity of wildcards";
    }
    String fault = RulerFaults.metBy(alternatives, fields);
    if (fault != null || service != Service.SNS) {
      return fault;
    }
    // The documentation has counted keys in several ways; each list as one is the strictest.
    int keys = common.fields().size();
    double choices = alternatives.isEmpty() ? 1 : 0;
    for (Branch branch : alternatives) {
      keys += branch.fields().size();
      choices += branch.combinations();
    }
    if (keys > Service.MOST_KEYS_IN_SNS) {
      return "the limit of " + Service.MOST_KEYS_IN_SNS + " keys";
    } else if (common.combinations() * choices > Service.MOST_COMBINATIONS_IN_SNS) {
      return "the limit of " + Service.MOST_COMBINATIONS_IN_SNS + " combinations of values";
    }
    return json().getBytes(UTF_8).length > service.maxLength()
        ? "the limit of " + service.maxLength() + " bytes"
        : null;
  }

  /** Returns the matchers of each field, from all branches, in the order of the text. */
  Map<String, List<Matcher>> byField() {
    Map<String, List<Matcher>> byField = new HashMap<>();
    for (Branch branch : Iterables.concat(List.of(common), alternatives)) {
      for (String name : branch.fields().keySet()) {
        List<Matcher> matchers = byField.computeIfAbsent(name, absent -> new ArrayList<>());
        Branch.inWrittenOrder(branch.matchers(name)).forEach(matchers::add);
      }
    }
    return byField;
  }

  String json() {
    Map<String, Object> members = common.members();
    if (!alternatives.isEmpty()) {
      members.put("$or", alternatives.stream().map(Branch::members).toList());
    }
    return JsonOutput.of(members);
  }
}
