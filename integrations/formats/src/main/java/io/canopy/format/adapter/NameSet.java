package io.canopy.format.adapter;

import com.google.common.collect.Lists;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The names of an object's fields, which are not copied. */
final class NameSet extends AbstractSet<String> {
  private final Iterable<String> names;
  private final int size;
  private final Predicate<String> has;

  NameSet(Iterable<String> names, int size, Predicate<String> has) {
    this.names = names;
    this.size = size;
    this.has = has;
  }

  static <F> NameSet of(
      List<F> fields, Function<F, String> nameOf, Function<String, @Nullable F> find) {
    return new NameSet(
        Lists.transform(fields, nameOf::apply), fields.size(), name -> find.apply(name) != null);
  }

  @Override
  public boolean contains(@Nullable Object name) {
    return name instanceof String text && has.test(text);
  }

  @Override
  public Iterator<String> iterator() {
    return names.iterator();
  }

  @Override
  public int size() {
    return size;
  }
}
