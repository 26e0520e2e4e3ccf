/** Internal. The URL and the typed settings. */
@NullMarked
package io.nljdbc.settings;

import org.jspecify.annotations.NullMarked;
