/**
 * Filters and events to measure with, as text: reference workloads, awkward ones and shapes that
 * they leave out, and a user's own files. A workload is the same in every run and every JVM.
 */
@NullMarked
package io.canopy.bench.workload;

import org.jspecify.annotations.NullMarked;
