package io.nljdbc.cli.output;

import java.io.PrintWriter;
import java.io.Writer;
import java.util.function.UnaryOperator;

/** Standard error: everything that is for the person and not for the next program in a pipe. */
public final class Messages {
  private final PrintWriter err;
  private final boolean terminal;

  public Messages(PrintWriter err, boolean terminal) {
    this.err = err;
    this.terminal = terminal;
  }

  public void say(String text) {
    err.append(Harmless.lines(text)).append('\n').flush();
  }

  /** The same messages, passed through a filter. */
  public Messages through(UnaryOperator<Writer> filter) {
    return new Messages(new PrintWriter(filter.apply(err)), terminal);
  }

  public ProgressBar progressBar() {
    return new ProgressBar(err, terminal);
  }
}
