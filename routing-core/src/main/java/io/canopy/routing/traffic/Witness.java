package io.canopy.routing.traffic;

import com.google.common.collect.Collections2;
import com.google.common.collect.Iterables;
import io.canopy.filter.Conjunction;
import io.canopy.filter.event.Fields;
import io.canopy.filter.event.Flattening;
import io.canopy.filter.event.Name;
import io.canopy.filter.formula.Constraint;
import io.canopy.filter.formula.Formula;
import io.canopy.filter.internal.Parts;
import io.canopy.filter.set.Interval;
import io.canopy.filter.set.Line;
import io.canopy.filter.set.ValueSet;
import io.canopy.filter.value.Null;
import io.canopy.filter.value.Numbers;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something that shows where events lie: an event, or a filter that somebody expects one for. */
sealed interface Witness {
  /** Returns the names that it has a value for. */
  Collection<Name> names();

  /** Returns where it lies on one line of an attribute, or null if it lies elsewhere. */
  @Nullable Object placeOn(Name name, Line line);

  /** An event. Of a list, the first element stands for all. Compared by identity. */
  final class OfEvent implements Witness {
    final Fields fields;

    OfEvent(Fields fields) {
      this.fields = fields;
    }

    @Override
    public Collection<Name> names() {
      return Collections2.transform(Flattening.names(fields), Name::of);
    }

    static @Nullable Object firstValue(Name name, Fields event) {
      Object value = name.read(event);
      return value == Name.SEVERAL ? Iterables.getFirst(name.values(event), null) : value;
    }

    @Override
    public @Nullable Object placeOn(Name name, Line line) {
      Object value = firstValue(name, fields);
      if (value == null || value == Null.VALUE) {
        return null;
      }
      return line == Line.PRESENCE ? true : line.read(value);
    }
  }

  /**
   * A subscription, which lies at one of its values, inside one of its ranges, or at a bound.
   *
   * @param holder tells the subscribers of one filter apart, so that a popular filter weighs more
   */
  record OfFilter(Conjunction filter, int holder) implements Witness {
    @Override
    public Collection<Name> names() {
      List<Name> names = new ArrayList<>();
      for (Formula part : Parts.of(filter).parts()) {
        if (part instanceof Constraint constraint
            && !constraint.name().equals(Iterables.getLast(names, null))) {
          names.add(constraint.name());
        }
      }
      return names;
    }

    @Override
    public @Nullable Object placeOn(Name name, Line line) {
      if (line == Line.PRESENCE) {
        return true;
      }
      ValueSet set = Parts.valuesOn(Parts.of(filter), name, line);
      if (set == null || !set.hasCuts()) {
        return null;
      }
      int dice = HashCommon.mix(hashCode() + name.hashCode()) >>> 1;
      Interval interval = set.interval(dice % set.intervalCount());
      Object single = interval.single();
      if (single != null || interval.lower().isEnd()) {
        return single != null ? single : interval.upper().value();
      }
      double length =
          line == Line.NUMBER && !interval.upper().isEnd()
              ? interval.upper().distance() - interval.lower().distance()
              : 0;
      return length > 0 && Double.isFinite(length)
          ? Numbers.of(
              interval.lower().distance()
                  + length * HashCommon.murmurHash3(dice) / 0x1p32
                  + length / 2)
          : interval.lower().value();
    }

    @Override
    public int hashCode() {
      return filter.hashCode() * 31 + holder;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof OfFilter that && holder == that.holder && filter.equals(that.filter);
    }
  }
}
