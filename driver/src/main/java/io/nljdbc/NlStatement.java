package io.nljdbc;

import java.sql.SQLException;
import java.sql.Statement;

/** Every statement of the driver. Reach it with {@code statement.unwrap(NlStatement.class)}. */
public interface NlStatement extends Statement {
  /**
   * How the last question was answered. It stays readable after the rows and the statement are
   * closed.
   *
   * @throws SQLException if the last execution was not a question, or failed
   */
  Answer answer() throws SQLException;
}
