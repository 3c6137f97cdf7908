/**
 * The defaults of thinning. They have a package of their own because the API, the thinned stream
 * and the command line all read them. Not part of the API.
 */
package io.canopy.routing.thin.defaults;
