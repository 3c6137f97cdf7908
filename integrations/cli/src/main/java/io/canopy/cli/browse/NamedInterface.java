package io.canopy.cli.browse;

/** A neighbour or a local client of the router. One of each may have the same name. */
record NamedInterface(String name, boolean isNeighbour) {
  /** The neighbour that every page has, so that the root set is sent somewhere. */
  static final NamedInterface UPSTREAM = new NamedInterface("upstream", true);

  String label() {
    return isNeighbour ? name : name + " (client)";
  }
}
