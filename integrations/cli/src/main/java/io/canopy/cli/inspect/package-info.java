/**
 * {@code canopy check}, {@code compare} and {@code explain}, which answer questions about filters.
 */
package io.canopy.cli.inspect;
