package io.nljdbc.run;

import java.sql.SQLException;

/** Work that may fail as JDBC does. */
public interface SqlCall<T> {
  T call() throws SQLException;
}
