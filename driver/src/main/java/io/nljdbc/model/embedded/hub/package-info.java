/** Internal. Downloads from Hugging Face or a mirror of it. */
@NullMarked
package io.nljdbc.model.embedded.hub;

import org.jspecify.annotations.NullMarked;
