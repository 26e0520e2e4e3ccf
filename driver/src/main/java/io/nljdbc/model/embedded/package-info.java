/** Internal. The model that runs on the user's machine, and where its weights are kept. */
@NullMarked
package io.nljdbc.model.embedded;

import org.jspecify.annotations.NullMarked;
