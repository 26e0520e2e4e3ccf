package io.nljdbc.cli;

import java.sql.SQLException;
import java.sql.Statement;

/** Until closed, makes Ctrl-C stop a query on the server too, where it would otherwise run on. */
final class CancelOnExit implements AutoCloseable {
  private final Thread hook;

  CancelOnExit(Statement statement) {
    hook = new Thread(() -> cancel(statement), "nl-cancel");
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

  private static void cancel(Statement statement) {
    try {
      statement.cancel();
    } catch (SQLException e) {
      // The process is ending, and nothing else can be tried.
    }
  }
}
