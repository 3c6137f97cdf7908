package io.canopy.format.upstream;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A pattern without {@code $or}: for each field, by its dotted name, the matchers in its list. */
record Branch(SortedMap<String, Set<Matcher>> fields) {
  static final Branch ANYTHING = new Branch(Collections.emptySortedMap());

  Set<Matcher> matchers(String name) {
    return requireNonNull(fields.get(name));
  }

  Branch with(String name, Set<Matcher> matchers) {
    SortedMap<String, Set<Matcher>> changed = new TreeMap<>(fields);
    changed.put(name, new LinkedHashSet<>(matchers));
    return new Branch(changed);
  }

  Branch without(Set<String> names) {
    SortedMap<String, Set<Matcher>> rest = new TreeMap<>(fields);
    rest.keySet().removeAll(names);
    return new Branch(rest);
  }

  /** Returns the fields that all of some branches have, each with all their matchers. */
  static Branch around(List<Branch> branches) {
    SortedMap<String, Set<Matcher>> shared = new TreeMap<>();
    for (String name : branches.get(0).fields.keySet()) {
      if (branches.stream().allMatch(branch -> branch.fields.containsKey(name))) {
        Set<Matcher> matchers = new LinkedHashSet<>();
        branches.forEach(branch -> matchers.addAll(branch.matchers(name)));
        shared.put(name, matchers);
      }
    }
    return new Branch(shared);
  }

  /**
   * Returns the combinations of matchers that this has and another, with the same fields, has not.
   */
  List<Branch> minus(Branch other) {
    if (fields.keySet().stream()
        .anyMatch(name -> Collections.disjoint(matchers(name), other.matchers(name)))) {
      return List.of(this);
    }
    List<Branch> pieces = new ArrayList<>();
    Branch rest = this;
    for (String name : fields.keySet()) {
      Set<Matcher> own = Sets.difference(matchers(name), other.matchers(name));
      if (!own.isEmpty()) {
        pieces.add(rest.with(name, own));
        rest = rest.with(name, Sets.intersection(matchers(name), other.matchers(name)));
      }
    }
    return pieces;
  }

  /** Counts as SNS does: the product of each list's length and level of nesting. */
  double combinations() {
    return fields.keySet().stream().mapToDouble(this::combinations).reduce(1, (a, b) -> a * b);
  }

  double combinations(String name) {
    return (CharMatcher.is('.').countIn(name) + 1.0)
        * matchers(name).stream().mapToInt(Matcher::values).sum();
  }

  /** Ranges come first, since Event Ruler may forget a literal that it read before one. */
  static Stream<Matcher> inWrittenOrder(Set<Matcher> matchers) {
    return matchers.stream().sorted(comparing(matcher -> matcher.kind() != Matcher.Kind.RANGE));
  }

  /** Returns the members of its JSON object. */
  Map<String, Object> members() {
    return members(fields);
  }

  private static Map<String, Object> members(SortedMap<String, Set<Matcher>> fields) {
    Map<String, Object> members = new LinkedHashMap<>();
    fields.forEach(
        (name, matchers) -> {
          String key = name.substring(0, Math.max(0, name.indexOf('.')));
          // A key cannot hold both a list and an object, so beside a list the name keeps its dots.
          if (key.isEmpty() || fields.containsKey(key)) {
            members.put(name, inWrittenOrder(matchers).map(Matcher::json).toList());
          } else {
            members.computeIfAbsent(key, absent -> under(key, fields));
          }
        });
    return members;
  }

  private static Map<String, Object> under(String key, SortedMap<String, Set<Matcher>> fields) {
    SortedMap<String, Set<Matcher>> inside = new TreeMap<>();
    for (Map.Entry<String, Set<Matcher>> field : fields.subMap(key + '.', key + '/').entrySet()) {
      inside.put(field.getKey().substring(key.length() + 1), field.getValue());
    }
    return members(inside);
  }
}
