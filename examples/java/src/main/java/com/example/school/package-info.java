/** Small programs that use the sample school database in the current folder. */
@NullMarked
package com.example.school;

import org.jspecify.annotations.NullMarked;
