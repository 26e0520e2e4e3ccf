/** Internal. Help for a model that knows little Bulgarian: the question in plain English. */
@NullMarked
package io.nljdbc.ask.assist;

import org.jspecify.annotations.NullMarked;
