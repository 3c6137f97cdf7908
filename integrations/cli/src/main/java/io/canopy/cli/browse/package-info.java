/**
 * The page that {@code canopy browse} writes. Real routing tables are taken through a {@link
 * io.canopy.cli.browse.Timeline}, and what they hold after each step is recorded as data. The
 * page's scripts, which are resources of this package, only draw that data.
 *
 * <p>The records here are written as JSON, and {@code history.js} reads them. A filter is its
 * number in the {@link io.canopy.cli.browse.Catalogue}.
 */
package io.canopy.cli.browse;
