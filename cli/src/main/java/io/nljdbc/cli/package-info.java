/** Internal. The {@code nl} command, a client of the driver's public API. */
@NullMarked
package io.nljdbc.cli;

import org.jspecify.annotations.NullMarked;
