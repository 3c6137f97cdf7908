package io.canopy.routing.index.visit;

import static java.util.Objects.requireNonNull;

import io.canopy.filter.event.Fields;
import io.canopy.filter.event.Flattening;
import io.canopy.filter.event.Name;
import io.canopy.filter.set.Line;
import io.canopy.filter.value.NetworkText;
import io.canopy.filter.value.Null;
import io.canopy.filter.value.Texts;
import io.canopy.routing.index.clue.Column;
import io.canopy.routing.index.clue.Disc;
import io.canopy.routing.index.clue.Keys;
import io.canopy.routing.index.clue.Signatures;
import io.canopy.routing.index.clue.Trigrams;
import io.canopy.routing.index.clue.Zoom;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An event as the keys of a tree's columns. An attribute is read when a match first needs it, and
 * only once, so the columns that lie off the match's path cost nothing.
 */
public class EventKeys {
  /** Stands for a level of a topic that its key tells, and that has not been cut out. */
  private static final Object TOLD_BY_KEY = new Object();

  /** By {@link Column#orderAt} and {@link Column#identityAt}, or {@link Keys#UNREAD}. */
  public long[] keys = new long[0];

  /**
   * The signatures of the attributes that the event has and of their values, as far as they are
   * read.
   */
  public long names;

  public long values;

  /** The bits of the attributes that are not yet read. */
  public long unread;

  /** Whether a column that has been read has several values. */
  public boolean listed;

  /** See {@link #place}. By slot. */
  private @Nullable Object[] places = new Object[0];

  /** What each attribute with a bit has, as {@link Name#read} gives it. */
  private final @Nullable Object[] contents = new Object[Long.SIZE];

  /** The place that was last asked for as a vector, and the slots of its columns or else -1. */
  private final double[] vector = new double[3];

  private long slotsOfVector;

  /** The {@link Trigrams} of the text that was last asked for, and its slot or else -1. */
  private final long[] trigrams = new long[Trigrams.MARKS];

  private int slotOfTrigrams;

  private final IntArrayList slotsRead = new IntArrayList();
  private final ListRoom lists = new ListRoom();
  private @Nullable Column[] columns = new Column[0];
  private @Nullable Name[] attributes = new Name[0];
  private @Nullable Fields fields;
  private @Nullable Set<String> present;

  final void start(Fields event, @Nullable Column[] bySlot, @Nullable Name[] byBit) {
    if (places.length < bySlot.length) {
      keys = new long[2 * bySlot.length];
      places = new Object[bySlot.length];
      Arrays.fill(keys, Keys.UNREAD);
    }
    fields = event;
    columns = bySlot;
    attributes = byBit;
    names = 0;
    values = 0;
    unread = -1;
    listed = false;
    slotsOfVector = -1;
    slotOfTrigrams = -1;
  }

  /** Lets go of the event. */
  final void forget() {
    for (int i = 0; i < slotsRead.size(); i++) {
      int slot = slotsRead.getInt(i);
      keys[2 * slot] = Keys.UNREAD;
      keys[2 * slot + 1] = Keys.UNREAD;
      places[slot] = null;
    }
    for (long held = names; held != 0; held &= held - 1) {
      contents[Long.numberOfTrailingZeros(held)] = null;
    }
    slotsRead.clear();
    lists.forget();
    fields = null;
    present = null;
  }

  /**
   * Tells whether the event has all attributes of a signature. It reads none past one that it
   * lacks.
   */
  public final boolean hasAll(long needed) {
    long lacking = needed & ~names;
    return lacking == 0 || ((lacking & ~unread) == 0 && readAll(lacking));
  }

  /**
   * Tells whether the event has the attributes of one signature, and may have the values of
   * another.
   */
  public final boolean mayHave(long neededNames, long neededValues) {
    if ((neededNames & unread) != 0 && !hasAll(neededNames)) {
      return false;
    }
    return ((neededNames & ~names) | (neededValues & ~values)) == 0;
  }

  /** Reads the attributes of a signature. */
  public final void read(long bits) {
    for (long left = bits & unread; left != 0; left &= left - 1) {
      contentOf(Long.lowestOneBit(left));
    }
  }

  private boolean readAll(long bits) {
    for (long left = bits; left != 0; left &= left - 1) {
      if (contentOf(Long.lowestOneBit(left)) == null) {
        return false;
      }
    }
    return true;
  }

  private @Nullable Object contentOf(long bit) {
    int index = Long.numberOfTrailingZeros(bit);
    if ((unread & bit) != 0) {
      Name name = attributes[index]; // A block may outlast the last filter on an attribute.
      Object content = name == null ? null : name.read(requireNonNull(fields));
      unread &= ~bit;
      if (name != null && content != null) {
        names |= bit;
        contents[index] = content;
        values |=
            content == Name.SEVERAL ? signatureOfAll(name, bit) : Signatures.ofValue(bit, content);
      }
    }
    return contents[index];
  }

  private long signatureOfAll(Name name, long bit) {
    long signature = 0;
    List<Object> all = lists.valuesOf(name, requireNonNull(fields));
    for (int i = 0; i < all.size(); i++) {
      signature |= Signatures.ofValue(bit, all.get(i));
    }
    return signature;
  }

  public final boolean has(Name name) {
    return name.read(requireNonNull(fields)) != null;
  }

  /**
   * Returns the names that the event has, or null if it cannot say or has more keys than so many.
   */
  public final @Nullable Set<String> namesUpTo(int most) {
    if (present == null) {
      Collection<String> top = requireNonNull(fields).hasAliases() ? null : fields.keys();
      present = top == null || top.size() > most ? null : Flattening.names(fields);
    }
    return present == null || present.size() > most ? null : present;
  }

  /** Tells whether this version of the tree still has a column. */
  public final boolean knows(Column column) {
    return column.slot < columns.length && column.equals(columns[column.slot]);
  }

  public final long key(int keyAt) {
    if (keys[keyAt] == Keys.UNREAD) {
      read(requireNonNull(columns[keyAt / 2]));
    }
    return keys[keyAt];
  }

  /**
   * Returns the event's value as a column's line reads it, except that text is never reversed and
   * an IPv4 address stays text. It is a {@link Several} for a list, and null if there is no such
   * value.
   */
  public final @Nullable Object place(Column column) {
    Object place = placeToLookUp(column);
    return places[column.slot] == TOLD_BY_KEY
        ? placeOf(column, requireNonNull(column.name.read(requireNonNull(fields))))
        : place;
  }

  /** As {@link #place}, but any text may stand for one whose identity key is exact. */
  public final @Nullable Object placeToLookUp(Column column) {
    if (keys[column.orderAt()] == Keys.UNREAD) {
      read(column);
    }
    return places[column.slot] == TOLD_BY_KEY ? "" : places[column.slot];
  }

  /** Returns the place in the two columns of a {@link Disc}. It is NaN if they have several. */
  public final double[] vectorAt(long slots) {
    if (slots != slotsOfVector) {
      Disc.toVector(degreesAt((int) (slots >>> Integer.SIZE)), degreesAt((int) slots), vector);
      slotsOfVector = slots;
    }
    return vector;
  }

  /** Returns the marks of the {@link Trigrams} of a column's text. */
  public final long[] trigramsAt(int slot) {
    if (slot != slotOfTrigrams) {
      Trigrams.mark(place(requireNonNull(columns[slot])), trigrams);
      slotOfTrigrams = slot;
    }
    return trigrams;
  }

  private double degreesAt(int slot) {
    return place(requireNonNull(columns[slot])) instanceof Number number
        ? number.doubleValue()
        : Double.NaN;
  }

  /**
   * Tells whether a key that has been read is one of several that the flat tuple at hand picks
   * from.
   */
  public final boolean isPicked(int keyAt) {
    return keys[keyAt] == Keys.SEVERAL
        && requireNonNull(columns[keyAt / 2]).role == Column.Role.OWN;
  }

  /** Tells whether one of a column's several keys lies in a range. */
  public final boolean hasKeyIn(int keyAt, long low, long high) {
    return ((Several) requireNonNull(places[keyAt / 2]))
        .hasKeyIn(Column.isIdentityAt(keyAt), low, high);
  }

  private void read(Column column) {
    Fields event = requireNonNull(fields);
    slotsRead.add(column.slot);
    Object value =
        column.nameBit != 0
            ? contentOf(column.nameBit)
            : column.isCalculated() ? calculate(column) : column.name.read(event);
    long levelKey =
        column.level != null && value instanceof String text ? column.level.exactKeyOf(text) : -1;
    if (levelKey >= 0) {
      set(column, TOLD_BY_KEY, levelKey, levelKey);
    } else if (value != Name.SEVERAL) {
      read(column, value);
    } else {
      listed = true;
      Several all = column.isCalculated() ? Several.UNKNOWN : readAll(column, event);
      set(column, all, Keys.SEVERAL, Keys.SEVERAL);
    }
  }

  private @Nullable Object calculate(Column column) {
    Fields event = requireNonNull(fields);
    boolean[] several = {false};
    column.subject.forEachName(name -> several[0] |= name.read(event) == Name.SEVERAL);
    return several[0] ? Name.SEVERAL : column.subject.evaluate(name -> name.read(event));
  }

  private void read(Column column, @Nullable Object value) {
    long address =
        (column.line == Line.NETWORK && value instanceof String text)
            ? NetworkText.parseV4(text)
            : -1;
    if (address >= 0) { // The usual network, read without making an object of it.
      set(column, value, Keys.ofV4(address, Integer.SIZE), Keys.ofV4(address, Integer.SIZE));
      return;
    }
    Object place = value == null || value == Null.VALUE ? null : placeOf(column, value);
    if (place == null) {
      long key = value == null ? Keys.MISSING : value == Null.VALUE ? Keys.NULL : Keys.OTHER_TYPE;
      set(column, null, key, key);
    } else if (column.line.isReversed()) {
      long order = Keys.ofText((String) place, true);
      set(column, place, order, order);
    } else {
      long order = Keys.of(place);
      set(column, place, order, Keys.identity(place, order));
    }
  }

  private static @Nullable Object placeOf(Column column, Object value) {
    Line line = column.line;
    if (column.level != null) {
      return column.level.read(value);
    } else if (line.readsAllText()) {
      String text = Texts.of(value);
      return text != null && line.isFolded() ? Texts.fold(text) : text;
    }
    return line.read(value);
  }

  private Several readAll(Column column, Fields event) {
    Several several = lists.take();
    List<Object> all = lists.valuesOf(column.name, event);
    for (int i = 0; i < all.size(); i++) {
      read(column, all.get(i));
      several.add(places[column.slot], keys[column.orderAt()], keys[column.identityAt()]);
    }
    several.close();
    return several;
  }

  private void set(Column column, @Nullable Object place, long order, long identity) {
    places[column.slot] = place;
    keys[column.orderAt()] = order;
    keys[column.identityAt()] = identity;
  }

  /** Does something while a column has zoomed order keys. */
  public final void within(Column column, Zoom zoom, Runnable action) {
    Object place = place(column);
    long order = keys[column.orderAt()];
    if (place instanceof Several several) {
      places[column.slot] = several.rekeyed(each -> zoomedKey(column.line, each, zoom));
    } else if (place != null) {
      keys[column.orderAt()] = zoomedKey(column.line, place, zoom);
    }
    action.run();
    places[column.slot] = place;
    keys[column.orderAt()] = order;
  }

  private static long zoomedKey(Line line, Object place, Zoom zoom) {
    boolean isAsRead = !(place instanceof String) || !(line.isReversed() || line == Line.NETWORK);
    return zoom.keyOf(
        isAsRead ? place : requireNonNull((line.isReversed() ? Line.REVERSED : line).read(place)));
  }
}
