/** Internal. The GGUF file format: reading its metadata, and writing it from safetensors. */
@NullMarked
package io.nljdbc.model.embedded.gguf;

import org.jspecify.annotations.NullMarked;
