/**
 * Lists of entries by what they ask, which find what a conjunction covers where the tree cannot.
 * Not part of the API.
 */
package io.canopy.routing.index.posting;
