/** Lets neighbours that are owed much the same filters share their mergers. Not part of the API. */
package io.canopy.routing.merge.share;
