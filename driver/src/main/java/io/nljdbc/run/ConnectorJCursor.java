package io.nljdbc.run;

import java.lang.reflect.InvocationTargetException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Optional;

/**
 * A server-side cursor on MySQL's Connector/J, which otherwise ignores a positive fetch size and
 * buffers every row. Its {@code useCursorFetch} option would change plain SQL too, so it is on only
 * for a moment. Reflection, because that driver's licence keeps it out of our dependencies.
 */
final class ConnectorJCursor {
  private ConnectorJCursor() {}

  /** Empty on any other driver. */
  static Optional<Statement> prepare(Connection connection, String sql, int fetchSize)
      throws SQLException {
    if (!connection.getClass().getName().equals("com.mysql.cj.jdbc.ConnectionImpl")) {
      return Optional.empty();
    }
    Statement statement =
        withCursorFetch(
            connection, () -> (Statement) call(connection, "serverPrepareStatement", sql));
    statement.setFetchSize(fetchSize);
    return Optional.of(statement);
  }

  static ResultSet open(Connection connection, PreparedStatement statement) throws SQLException {
    return withCursorFetch(connection, statement::executeQuery);
  }

  private static <T> T withCursorFetch(Connection connection, SqlCall<T> work) throws SQLException {
    Object option =
        call(call(connection, "getPropertySet"), "getBooleanProperty", "useCursorFetch");
    Object before = call(option, "getValue");
    call(option, "setValue", true);
    try {
      return work.call();
    } finally {
      call(option, "setValue", before);
    }
  }

  private static Object call(Object target, String method, Object... arguments)
      throws SQLException {
    Class<?>[] types =
        Arrays.stream(arguments)
            .map(argument -> argument instanceof String ? String.class : Object.class)
            .toArray(Class<?>[]::new);
    try {
      return target.getClass().getMethod(method, types).invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof SQLException failure ? failure : new SQLException(e.getCause());
    } catch (ReflectiveOperationException e) {
      throw new SQLException(
          "This Connector/J cannot stream; use fetch size Integer.MIN_VALUE.", e);
    }
  }
}
