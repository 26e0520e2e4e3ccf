package io.nljdbc.cli;

/** Until closed, makes an exit stop the query on the server, where it would otherwise run on. */
final class CancelOnExit implements AutoCloseable {
  private final Thread hook;

  CancelOnExit(Cancellation cancellation) {
    hook = new Thread(cancellation::request, "nl-cancel");
    Runtime.getRuntime().addShutdownHook(hook);
  }

  @Override
  public void close() {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException alreadyExiting) {
      // The hook is running.
    }
  }
}
