package io.canopy.routing.index.posting;

import static java.util.Objects.requireNonNull;

import io.canopy.filter.formula.Junction;
import io.canopy.routing.index.clue.Entry;
import io.canopy.routing.index.clue.Item;
import io.canopy.routing.index.visit.Query;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A list of entries with their signatures. One that has gone stays until over half of them have.
 */
final class Posting {
  /** An entry, and the lists that it is in. */
  static final class Posted {
    private final long names;
    private final long values;
    private final List<Posting> lists = new ArrayList<>(2);

    /** Null once it is removed. */
    private @Nullable Entry entry;

    Posted(Item item) {
      this.names = item.names();
      this.values = item.values();
      this.entry = item.entry();
    }

    Junction parts() {
      return requireNonNull(entry).parts();
    }

    void remove() {
      entry = null;
      lists.forEach(Posting::noteRemoval);
      lists.clear();
    }
  }

  private final Runnable onceEmpty;

  /** Two for each entry, so that a scan follows no pointer. */
  private long[] signatures = new long[2];

  private Posted[] entries = new Posted[1];
  private int size;
  private int removed;

  Posting(Runnable onceEmpty) {
    this.onceEmpty = onceEmpty;
  }

  int size() {
    return size;
  }

  void add(Posted entry) {
    if (size == 0 || !entries[size - 1].equals(entry)) {
      entry.lists.add(this);
      append(entry);
    }
  }

  private void append(Posted entry) {
    if (size == entries.length) {
      entries = Arrays.copyOf(entries, size + 1 + size / 2);
      signatures = Arrays.copyOf(signatures, 2 * entries.length);
    }
    signatures[2 * size] = entry.names;
    signatures[2 * size + 1] = entry.values;
    entries[size++] = entry;
  }

  private void noteRemoval() {
    if (2 * ++removed > size) {
      List<Posted> kept = present();
      entries = new Posted[kept.size()];
      signatures = new long[2 * kept.size()];
      size = 0;
      removed = 0;
      kept.forEach(this::append);
      if (size == 0) {
        onceEmpty.run();
      }
    }
  }

  List<Posted> present() {
    List<Posted> present = new ArrayList<>(size);
    for (int i = 0; i < size; i++) {
      if (entries[i].entry != null) {
        present.add(entries[i]);
      }
    }
    return present;
  }

  void offerTo(Query query) {
    query.enter(size);
    for (int i = 0; i < size; i++) {
      if (query.admitsSignature(signatures[2 * i], signatures[2 * i + 1])) {
        Entry entry = entries[i].entry;
        if (entry != null) {
          query.offer(entry, true);
        }
      }
    }
  }
}
