package io.canopy.routing.thin.stream;

import io.canopy.filter.Notification;
import io.canopy.filter.internal.OlderReaders;
import io.canopy.filter.internal.Printed;
import io.canopy.routing.thin.Specification;

/**
 * Thinning by a source that may be of release 1.0. Such a source cannot read a selector with a
 * regular expression, a topic or a place, and thinning the tuples of a wider one would lose some
 * that are wanted. So it is asked for all of those, and the application's end checks the selector.
 * A newer source reads the original, which that request carries.
 */
public final class OlderSources {
  private static final double ALL = 100;

  private OlderSources() {}

  public static String print(Specification specification) {
    if (OlderReaders.canRead(specification.selector())) {
      return specification.toString();
    }
    return Specification.stratified(specification.attributes().get(0), 1, 1, ALL, ALL)
        .where(OlderReaders.carrying(specification.selector(), specification.toString()))
        .toString();
  }

  /** Reads what {@link #print} wrote as the specification that it was given. */
  public static Specification parse(String text) {
    Specification read = Specification.parse(text, Printed.LIMITS);
    String original = OlderReaders.carriedBy(read.selector());
    return original == null ? read : Specification.parse(original, Printed.LIMITS);
  }

  /** Tells whether a tuple that some source has picked for a specification is wanted. */
  public static boolean isWanted(Specification specification, Notification tuple) {
    return OlderReaders.canRead(specification.selector())
        || specification.selector().matches(tuple);
  }
}
