package io.nljdbc.ask;

import io.nljdbc.guard.CheckedSql;
import java.sql.SQLException;

/** What is done with SQL that passed the guard. A fault of the query goes to the repair. */
interface Trial<T> {
  T run(CheckedSql sql) throws SQLException;

  /** The SQL that passed a trial, and what the trial gave. */
  record Passed<T>(Translation translation, T result) {}
}
