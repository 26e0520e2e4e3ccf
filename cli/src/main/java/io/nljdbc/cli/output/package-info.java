/** Internal. Turns rows, progress and messages into text that is safe to show. */
@NullMarked
package io.nljdbc.cli.output;

import org.jspecify.annotations.NullMarked;
