/** Internal. Looks for the mistakes in a valid query that only its reader would catch. */
@NullMarked
package io.nljdbc.ask.review;

import org.jspecify.annotations.NullMarked;
