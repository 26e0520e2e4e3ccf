/** Internal. The JDBC wrappers, and recognising a question in a statement's text. */
@NullMarked
package io.nljdbc.jdbc;

import org.jspecify.annotations.NullMarked;
