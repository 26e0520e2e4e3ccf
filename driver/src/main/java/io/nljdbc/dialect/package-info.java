/** Internal. Facts about one database engine per class. */
@NullMarked
package io.nljdbc.dialect;

import org.jspecify.annotations.NullMarked;
