package io.nljdbc.run;

import java.sql.SQLException;

/** Work without a result that may fail as JDBC does. */
interface SqlAction {
  SqlAction NOTHING = () -> {};

  void run() throws SQLException;

  /** Runs it while cleaning up after a failure, which a second failure must not hide. */
  default void runAfter(Throwable failure) {
    try {
      run();
    } catch (SQLException second) {
      failure.addSuppressed(second);
    }
  }
}
