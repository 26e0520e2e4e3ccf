/** Internal. The HTTP client that model servers and downloads share. */
@NullMarked
package io.nljdbc.model.http;

import org.jspecify.annotations.NullMarked;
