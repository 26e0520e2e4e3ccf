/** A correction to the notebooks' Java kernel, which start.py puts ahead of the kernel's jar. */
@NullMarked
package org.rapaio.jupyter.kernel.channels;

import org.jspecify.annotations.NullMarked;
