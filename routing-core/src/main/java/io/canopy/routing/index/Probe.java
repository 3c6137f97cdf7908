package io.canopy.routing.index;

import static java.util.Objects.requireNonNull;

import io.canopy.filter.Conjunction;
import io.canopy.filter.Notification;
import io.canopy.filter.event.Fields;
import io.canopy.filter.event.Name;
import io.canopy.filter.internal.Internals;
import io.canopy.filter.set.Line;
import io.canopy.filter.value.NetworkText;
import io.canopy.filter.value.Null;
import io.canopy.filter.value.Texts;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An event resolved to keys, once, for one match. Each thread reuses its own. */
final class Probe implements AutoCloseable {
  private static final ThreadLocal<Probe> OWN = ThreadLocal.withInitial(Probe::new);

  /** By {@link Column#orderAt} and {@link Column#identityAt}. */
  long[] keys = new long[0];

  /**
   * The event's value for each column, by slot, as the column's line reads it, except that text is
   * never reversed. It is a {@link Several} for a list, and null if there is no such value.
   */
  @Nullable Object[] places = new Object[0];

  /** The signature of the attributes that the event has. */
  long names;

  /** The signature of its values. */
  long values;

  /** The signature of the attributes that have several values. */
  long listed;

  /** How many nodes were entered and entries scanned, which tests count in place of time. */
  long work;

  final Hits hits = new Hits();

  /** Nodes that partitions have found and are yet to enter. */
  final ObjectArrayList<TreeNode> pending = new ObjectArrayList<>();

  private @Nullable Notification event;
  private int slots;

  /** Returns the thread's probe, or a new one if a callback has started a match within a match. */
  static Probe open(Notification event) {
    Probe own = OWN.get();
    Probe probe = own.event == null ? own : new Probe();
    probe.event = requireNonNull(event);
    return probe;
  }

  void read(@Nullable Column[] columns) {
    Fields fields = Internals.fieldsOf(requireNonNull(event));
    if (places.length < columns.length) {
      keys = new long[2 * columns.length];
      places = new Object[columns.length];
    }
    slots = columns.length;
    names = 0;
    values = 0;
    listed = 0;
    work = 0;
    for (Column column : columns) {
      if (column != null) {
        Object value = column.name.read(fields);
        if (value == Name.SEVERAL) {
          readSeveral(column, column.name.values(fields));
        } else {
          read(column, value);
        }
      }
    }
  }

  private void read(Column column, @Nullable Object value) {
    long address =
        (column.line == Line.NETWORK && value instanceof String text)
            ? NetworkText.parseV4(text)
            : -1;
    if (address >= 0) { // The usual network, read without making an object of it.
      names |= column.nameBit;
      set(column, value, Keys.ofV4(address, Integer.SIZE), Keys.ofV4(address, Integer.SIZE));
      return;
    }
    Object place = null;
    long order = Keys.MISSING;
    if (value != null) {
      names |= column.nameBit;
      place = value == Null.VALUE ? null : placeOf(column.line, value);
      order = value == Null.VALUE ? Keys.NULL : Keys.OTHER_TYPE;
    }
    long identity = order;
    if (place != null) {
      order = column.line.isReversed() ? Keys.ofText((String) place, true) : Keys.of(place);
      identity = column.line.isReversed() ? order : Keys.identity(place, order);
      values |= column.valueBit(identity);
    }
    set(column, place, order, identity);
  }

  private void set(Column column, @Nullable Object place, long order, long identity) {
    places[column.slot] = place;
    keys[column.orderAt()] = order;
    keys[column.identityAt()] = identity;
  }

  private static @Nullable Object placeOf(Line line, Object value) {
    if (line.readsAllText()) {
      String text = Texts.of(value);
      return text != null && line.isFolded() ? Texts.fold(text) : text;
    }
    return line.read(value);
  }

  private void readSeveral(Column column, List<Object> all) {
    Several several =
        new Several(
            new HashSet<>(), LongArrayList.of(Keys.MISSING), LongArrayList.of(Keys.MISSING));
    for (Object value : all) {
      read(column, value);
      Object place = places[column.slot];
      if (place == null || several.places().add(place)) {
        several.orderKeys().add(keys[column.orderAt()]);
        several.identityKeys().add(keys[column.identityAt()]);
      }
    }
    several.orderKeys().sort(null);
    several.identityKeys().sort(null);
    listed |= column.nameBit;
    set(column, several, Keys.SEVERAL, Keys.SEVERAL);
  }

  /** Tells whether one of a column's several keys lies in a range. */
  boolean hasKeyIn(int keyAt, long low, long high) {
    return ((Several) requireNonNull(places[keyAt / 2])).hasKeyIn(keyAt % 2 == 1, low, high);
  }

  /** Tells whether one of a column's several keys lies in one of some ranges, given as pairs. */
  boolean hasKeyIn(int keyAt, long[] ranges, int from, int to) {
    for (int at = from; at < to; at += 2) {
      if (hasKeyIn(keyAt, ranges[at], ranges[at + 1])) {
        return true;
      }
    }
    return false;
  }

  /** Asks the plain evaluator. */
  boolean meets(Conjunction conjunction) {
    return conjunction.matches(requireNonNull(event));
  }

  /** Lets go of the event and the keys. */
  @Override
  public void close() {
    Arrays.fill(places, 0, slots, null);
    pending.clear();
    hits.clear();
    event = null;
  }
}
