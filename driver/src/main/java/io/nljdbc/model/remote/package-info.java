/**
 * Internal. Models behind an HTTP server. A {@code Protocol} knows the JSON of one API, an {@code
 * Endpoint} where it goes and with which key, and a {@code ModelServer} how to get it there.
 */
@NullMarked
package io.nljdbc.model.remote;

import org.jspecify.annotations.NullMarked;
