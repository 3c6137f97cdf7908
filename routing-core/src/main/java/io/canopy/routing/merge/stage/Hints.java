package io.canopy.routing.merge.stage;

import com.google.common.collect.Lists;
import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.filter.event.Name;
import io.canopy.filter.formula.Constraint;
import io.canopy.filter.formula.Formula;
import io.canopy.filter.formula.Junction;
import io.canopy.filter.internal.Internals;
import io.canopy.filter.internal.Parts;
import io.canopy.filter.schema.Declaration;
import io.canopy.filter.schema.Declarations;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;

/** What a schema's {@code no-merge} and {@code never-widen} ask of imperfect mergers. */
public final class Hints {
  private final Declarations schema;
  private final List<Name> noMerge;
  private final List<Name> neverWiden;

  public Hints(Declarations schema) {
    this.schema = schema;
    this.noMerge = names(schema, Declaration::noMerge);
    this.neverWiden = names(schema, Declaration::neverWiden);
  }

  private static List<Name> names(Declarations schema, Predicate<Declaration> hinted) {
    return schema.byName().values().stream().filter(hinted).map(Declaration::name).toList();
  }

  public boolean isEmpty() {
    return noMerge.isEmpty() && neverWiden.isEmpty();
  }

  public boolean forbidsWidening() {
    return !neverWiden.isEmpty();
  }

  /** Tells whether a part of a conjunction is on a {@code never-widen} attribute. */
  public boolean isFixed(Formula part) {
    return part instanceof Constraint constraint && neverWiden.contains(constraint.name());
  }

  /** Returns a hash that is equal for conjunctions that {@code no-merge} does not keep apart. */
  public int kinOf(Conjunction filter) {
    return noMerge.isEmpty()
        ? 0
        : noMerge.stream().map(name -> on(name, filter)).toList().hashCode();
  }

  /** Tells whether a merger of conjunctions goes against a hint. */
  public boolean areBrokenBy(Conjunction merger, List<Conjunction> components) {
    return noMerge.stream().anyMatch(name -> asked(name, components).size() > 1)
        || neverWiden.stream().anyMatch(name -> isWidened(name, merger, components));
  }

  /** Returns the {@code never-widen} attributes that mergers widen, in the order of the schema. */
  public List<String> widenedBy(Collection<Origin> mergers) {
    return neverWiden.stream()
        .filter(
            name ->
                mergers.stream()
                    .anyMatch(
                        merger ->
                            merger.widened()
                                && isWidened(
                                    name, merger.filter(), Lists.newArrayList(merger.inputs()))))
        .map(Name::text)
        .toList();
  }

  private boolean isWidened(Name name, Conjunction merger, List<Conjunction> components) {
    List<Conjunction> asked = asked(name, components);
    Filter any = Filter.anyOf(asked);
    // Closing the gaps that the schema leaves no value in widens nothing.
    return !any.covers(on(name, merger))
        && any.conjunctions().stream().noneMatch(one -> closed(name, one).covers(on(name, merger)));
  }

  private Filter closed(Name name, Conjunction asked) {
    Junction parts = Parts.of(asked);
    return parts.count() == 1 && parts.part(0) instanceof Constraint only
        ? Internals.filterOf(Constraint.of(name, schema.closeGaps(name, only.values())))
        : asked;
  }

  private static List<Conjunction> asked(Name name, List<Conjunction> filters) {
    return filters.stream().map(filter -> on(name, filter)).distinct().toList();
  }

  private static Conjunction on(Name name, Conjunction filter) {
    return Parts.keeping(filter, part -> part instanceof Constraint on && on.name().equals(name));
  }
}
