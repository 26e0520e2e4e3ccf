/** Internal. Runs a GGUF file with llama.cpp, in a child JVM. */
@NullMarked
package io.nljdbc.model.embedded.runtime;

import org.jspecify.annotations.NullMarked;
