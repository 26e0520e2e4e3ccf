/** Internal. Runs checked SQL read-only, under a deadline, and restores the session. */
@NullMarked
package io.nljdbc.run;

import org.jspecify.annotations.NullMarked;
