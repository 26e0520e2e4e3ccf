package io.nljdbc.run;

import java.sql.PreparedStatement;
import java.sql.SQLException;

/** The values that the caller has bound in the SQL around a question. */
public interface Parameters {
  void bindTo(PreparedStatement statement) throws SQLException;
}
