package io.canopy.routing.merge.exact;

import io.canopy.filter.Conjunction;
import io.canopy.filter.formula.Constraint;
import io.canopy.filter.formula.Junction;
import io.canopy.filter.internal.Parts;
import io.canopy.filter.schema.Declarations;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The paper's rule: conjunctions that differ in one attribute filter become one with the union. */
public final class PerfectRule implements Rule {
  private final Declarations schema;

  public PerfectRule(Declarations schema) {
    this.schema = schema;
  }

  @Override
  public long[] keys(Conjunction filter) {
    return keys(filter, Integer.MAX_VALUE);
  }

  /** Hashes the conjunction once for each attribute filter, with only the name of that one. */
  @Override
  public long[] keys(Conjunction filter, int mostTerms) {
    Junction parts = Parts.of(filter);
    long[] keys = new long[parts.count()];
    long whole = 0;
    int count = 0;
    for (int i = 0; i < parts.count(); i++) {
      long hash = HashCommon.murmurHash3((long) parts.part(i).hashCode());
      whole += hash;
      if (parts.part(i) instanceof Constraint constraint
          && constraint.isAttributeFilter()
          && constraint.size() <= mostTerms
          && schema.allowsUniting(constraint.name())) {
        keys[count++] = constraint.name().hashCode() - hash;
      }
    }
    for (int i = 0; i < count; i++) {
      keys[i] += whole;
    }
    return count == keys.length ? keys : Arrays.copyOf(keys, count);
  }

  @Override
  public @Nullable Conjunction merge(List<Conjunction> filters) {
    return Parts.united(filters, schema);
  }

  @Override
  public boolean isPerfect() {
    return true;
  }
}
