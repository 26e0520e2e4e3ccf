/** Internal. Turns untrusted text into checked SQL. No other package can construct that. */
@NullMarked
package io.nljdbc.guard;

import org.jspecify.annotations.NullMarked;
