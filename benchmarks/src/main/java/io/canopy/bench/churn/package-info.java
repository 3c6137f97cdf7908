/** What merging costs and saves while subscriptions are replaced one by one. */
@NullMarked
package io.canopy.bench.churn;

import org.jspecify.annotations.NullMarked;
