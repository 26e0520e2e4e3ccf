/** Internal. What the database holds, as the database itself reports it. */
@NullMarked
package io.nljdbc.catalog;

import org.jspecify.annotations.NullMarked;
