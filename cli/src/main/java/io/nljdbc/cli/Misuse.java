package io.nljdbc.cli;

/**
 * A mistake in the command line, or a line of the shell, that shows only after it has been parsed.
 */
final class Misuse extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Misuse(String message) {
    super(message);
  }
}
