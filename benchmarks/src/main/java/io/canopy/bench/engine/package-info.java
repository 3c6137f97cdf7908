/**
 * Canopy, its peers, a naive scan and plain bitmaps behind one interface, and the check that they
 * agree.
 */
@NullMarked
package io.canopy.bench.engine;

import org.jspecify.annotations.NullMarked;
