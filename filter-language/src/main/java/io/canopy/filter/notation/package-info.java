/**
 * What the readers and writers of all notations share: names, literals, brackets and mistakes. Not
 * part of the API.
 */
package io.canopy.filter.notation;
