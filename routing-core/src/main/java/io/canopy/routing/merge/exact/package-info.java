/** Merging by a rule, which unless it is a user's own adds no traffic. Not part of the API. */
package io.canopy.routing.merge.exact;
