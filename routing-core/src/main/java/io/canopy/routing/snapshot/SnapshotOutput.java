package io.canopy.routing.snapshot;

import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.routing.wire.Spellings;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collection;
import java.util.List;

/**
 * Writes the content of a snapshot. A number takes seven bits a byte, the lowest first, and a
 * byte's top bit says that more follow. Bytes, a text's UTF-16 units and a list's elements come
 * after their count.
 *
 * <p>A filter is spelt once, after a zero. That gives the next numbers, from 1, to its conjunctions
 * and then, unless there is just one, to itself. From then on each is written as its number.
 */
public final class SnapshotOutput {
  private final Blocks.Out out;
  private final Object2IntMap<Filter> numbers = new Object2IntOpenHashMap<>();
  private int numbered;

  /** Writes one element of a list. */
  public interface Writer<T> {
    void write(T element) throws IOException;
  }

  public SnapshotOutput(OutputStream stream) throws IOException {
    out = new Blocks.Out(stream);
  }

  public void number(long number) throws IOException {
    long rest = number;
    for (; (rest & ~0x7F) != 0; rest >>>= 7) {
      out.write((int) rest | 0x80);
    }
    out.write((int) rest);
  }

  public void flag(boolean flag) throws IOException {
    number(flag ? 1 : 0);
  }

  public void bytes(byte[] bytes) throws IOException {
    number(bytes.length);
    out.write(bytes);
  }

  public void text(String text) throws IOException {
    number(text.length());
    for (int i = 0; i < text.length(); i++) {
      number(text.charAt(i));
    }
  }

  public <T> void list(Collection<? extends T> elements, Writer<T> writer) throws IOException {
    number(elements.size());
    for (T element : elements) {
      writer.write(element);
    }
  }

  public void filter(Filter filter) throws IOException {
    int known = numbers.getInt(filter);
    number(known);
    if (known == 0) {
      bytes(Spellings.of(filter));
      List<Conjunction> conjunctions = filter.conjunctions();
      conjunctions.forEach(each -> numbers.put(each, ++numbered));
      if (conjunctions.size() != 1) {
        numbers.put(filter, ++numbered);
      }
    }
  }

  public void filters(Collection<? extends Filter> filters) throws IOException {
    list(filters, this::filter);
  }

  /** Ends the snapshot and flushes the stream. One that is not ended is refused as cut short. */
  public void end() throws IOException {
    out.close();
  }
}
