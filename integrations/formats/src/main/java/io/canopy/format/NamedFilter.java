package io.canopy.format;

import io.canopy.filter.Filter;
import io.canopy.format.filterfile.SelectorLine;

/** A filter with the name that a file gives it. */
public record NamedFilter(String name, Filter filter) {
  /** Returns the line of a filter file that reads as this. An awkward name is a JSON string. */
  @Override
  public String toString() {
    return SelectorLine.printName(name) + ": " + filter;
  }
}
