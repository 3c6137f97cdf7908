/**
 * What the readers of all formats share: a {@link io.canopy.format.file.ByteWindow} over the bytes
 * of a file, the faults found in them, and the choice of what to build of an event.
 *
 * <p>The API depends on the readers, so they cannot use its types. They throw the exceptions here,
 * which the API turns into its own.
 */
package io.canopy.format.file;
