/** Internal. The language models that the settings can name. */
@NullMarked
package io.nljdbc.model;

import org.jspecify.annotations.NullMarked;
