package io.canopy.bench.workload;

import java.util.List;
import java.util.Map;
import java.util.Random;

/** Draws filters and events of one kind. */
interface Distribution {
  /** Returns the next filter to arrive: terms on different attributes, all of which must hold. */
  List<Criterion> filter(Random random);

  /** Returns an event, with its fields in the order in which they are written. */
  Map<String, Object> event(Random random);
}
