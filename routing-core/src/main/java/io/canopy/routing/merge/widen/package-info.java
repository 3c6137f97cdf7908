/** Makes one conjunction wider, so that it covers others or is shorter. Not part of the API. */
package io.canopy.routing.merge.widen;
