/** Internal. From a question to its answer: prompt, attempt, repair, cache and notices. */
@NullMarked
package io.nljdbc.ask;

import org.jspecify.annotations.NullMarked;
