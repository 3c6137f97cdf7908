/**
 * Geometry on latitudes and longitudes in degrees: distances, circles and polygons, and the boxes
 * around them. Not part of the API.
 */
package io.canopy.filter.place;
