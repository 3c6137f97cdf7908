package io.canopy.routing.snapshot;

import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.routing.wire.Spellings;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/** Reads what {@link SnapshotOutput} writes. Memory is taken only for what has really been read. */
public final class SnapshotInput {
  private final Blocks.In in;
  private final List<Filter> numbered = new ArrayList<>();

  /** Reads one element of a list. */
  public interface Reader<T> {
    T read() throws IOException;
  }

  public SnapshotInput(InputStream stream) throws IOException {
    in = new Blocks.In(stream);
  }

  public long number() throws IOException {
    long number = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      int octet = in.read();
      number |= (octet & 0x7FL) << shift;
      if (octet < 0x80) {
        return number;
      }
    }
    throw in.damage("a number has more than 64 bits");
  }

  /** Reads a number from zero to the given one. */
  public int atMost(int most) throws IOException {
    long number = number();
    if (number < 0 || number > most) {
      throw in.damage("a number is out of range");
    }
    return (int) number;
  }

  public int count() throws IOException {
    return atMost(Integer.MAX_VALUE);
  }

  public boolean flag() throws IOException {
    return atMost(1) == 1;
  }

  public <T> T oneOf(List<T> known) throws IOException {
    return known.get(atMost(known.size() - 1));
  }

  public byte[] bytes() throws IOException {
    return in.readNBytes(count());
  }

  public String text() throws IOException {
    StringBuilder text = new StringBuilder();
    for (int left = count(); left > 0; left--) {
      text.append((char) atMost(Character.MAX_VALUE));
    }
    return text.toString();
  }

  public <T> List<T> list(Reader<T> reader) throws IOException {
    List<T> elements = new ArrayList<>();
    for (int left = count(); left > 0; left--) {
      elements.add(reader.read());
    }
    return elements;
  }

  public Filter filter() throws IOException {
    int number = atMost(numbered.size());
    if (number > 0) {
      return numbered.get(number - 1);
    }
    try {
      numbered.addAll(Spellings.read(bytes()));
    } catch (IllegalArgumentException misspelt) {
      throw in.damage(String.valueOf(misspelt.getMessage()));
    }
    return numbered.get(numbered.size() - 1);
  }

  public List<Filter> filters() throws IOException {
    return list(this::filter);
  }

  public Conjunction conjunction() throws IOException {
    if (filter() instanceof Conjunction conjunction) {
      return conjunction;
    }
    throw in.damage("a conjunction has alternatives");
  }

  public List<Conjunction> conjunctions() throws IOException {
    return list(this::conjunction);
  }

  /** Checks that the snapshot ends here. */
  public void end() throws IOException {
    in.end();
  }
}
