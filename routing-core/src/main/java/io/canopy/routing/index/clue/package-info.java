/**
 * What the index knows of a conjunction: the clues by which it is filed, and the columns and keys
 * that they are about. Not part of the API.
 */
package io.canopy.routing.index.clue;
