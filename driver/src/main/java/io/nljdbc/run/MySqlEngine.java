package io.nljdbc.run;

import io.nljdbc.Notice;
import io.nljdbc.dialect.Dialect;
import io.nljdbc.dialect.MariaDb;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** MySQL and MariaDB. Their read-only session makes each statement a read-only transaction. */
final class MySqlEngine extends Engine {
  private static final int TRANSACTION_IN_PROGRESS = 1568;
  private static final int READ_ONLY_TRANSACTION = 1792;
  private static final int GROUP_CONCAT_CUT = 1260;
  private static final int RESULT_INCOMPLETE = 1931;
  private static final BigInteger NO_ROW_LIMIT = new BigInteger("18446744073709551615");

  // MariaDB's SET STATEMENT … FOR lifts read-only for the statement that it introduces.
  private static final Pattern QUERY_START =
      Pattern.compile("(?i)\\s*(\\(|(SELECT|WITH|VALUES|TABLE)\\b)");

  private final Dialect dialect;
  private final SqlCall<Connection> another;
  private volatile String connectionId = "";

  MySqlEngine(Connection connection, Dialect dialect, SqlCall<Connection> another) {
    super(connection);
    this.dialect = dialect;
    this.another = another;
  }

  @Override
  Fence fence() throws SQLException {
    // Read each time: a driver that fails over gets a new one without a word.
    connectionId = value("SELECT CONNECTION_ID() LIMIT 1");
    for (String command : dialect.readOnlyCommands()) {
      command(command);
    }

    if (fails("SET TRANSACTION READ ONLY", TRANSACTION_IN_PROGRESS) && !isTransactionReadOnly()) {
      throw writableTransaction();
    }
    return liftRowLimit();
  }

  // sql_select_limit cuts any result without a word, the catalog's too.
  private Fence liftRowLimit() throws SQLException {
    BigInteger limit = new BigInteger(value("SELECT @@session.sql_select_limit LIMIT 1"));
    if (limit.equals(NO_ROW_LIMIT)) {
      return Fence.NONE;
    }
    command("SET SESSION sql_select_limit = " + NO_ROW_LIMIT);
    return () -> command("SET SESSION sql_select_limit = " + limit);
  }

  // What Statement.cancel() does too, but only until the first rows arrive.
  @Override
  void interrupt(@Nullable Statement running) throws SQLException {
    try (Connection other = another.call();
        Statement statement = other.createStatement()) {
      statement.execute("KILL QUERY " + Long.parseLong(connectionId));
    }
  }

  @Override
  boolean streams(RowOptions options) {
    return options.streams();
  }

  @Override
  boolean ignoresFetchSize() throws SQLException {
    return isConnectorJ();
  }

  // Connector/J runs a query to describe it.
  @Override
  String describable(String sql) throws SQLException {
    return isConnectorJ() && !(dialect instanceof MariaDb) ? "(" + sql + ") LIMIT 0" : sql;
  }

  @Override
  void compile(String sql) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement("PREPARE nl_jdbc FROM ?")) {
      statement.setString(1, sql);
      statement.execute();
    }
    command("DEALLOCATE PREPARE nl_jdbc");
  }

  @Override
  void requireOneQuery(String sql) throws SQLException {
    if (!QUERY_START.matcher(sql).lookingAt()) {
      throw notOneQuery(sql);
    }
    // With allowMultiQueries the server runs stacked statements, but it never prepares them.
    if (sql.contains(";")) {
      compile(sql);
    }
  }

  // Closing a stream reads it to its end, unless the server stops sending.
  @Override
  void abandon() throws SQLException {
    interrupt(null);
  }

  @Override
  List<Notice> omissions(Statement statement) throws SQLException {
    boolean cut = false;
    for (SQLWarning w = statement.getWarnings(); w != null; w = w.getNextWarning()) {
      if (w.getErrorCode() == RESULT_INCOMPLETE
          || String.valueOf(w.getMessage()).contains("max_recursive_iterations")) {
        throw new SQLException(w.getMessage(), "54000", w.getErrorCode());
      }
      cut |= w.getErrorCode() == GROUP_CONCAT_CUT;
    }
    return cut
        ? List.of(new Notice("cut", "The server cut a GROUP_CONCAT at group_concat_max_len."))
        : List.of();
  }

  private boolean isConnectorJ() throws SQLException {
    return connection.getMetaData().getDriverName().startsWith("MySQL Connector");
  }

  // No variable tells the mode of an open transaction, but a read-only one refuses this no-op.
  // It is prepared so that the server answers, and not Connector/J's own read-only check.
  private boolean isTransactionReadOnly() throws SQLException {
    command("PREPARE nl_jdbc FROM 'DROP TEMPORARY TABLE IF EXISTS nl_jdbc.nothing'");
    boolean readOnly = fails("EXECUTE nl_jdbc", READ_ONLY_TRANSACTION);
    command("DEALLOCATE PREPARE nl_jdbc");
    return readOnly;
  }

  private boolean fails(String sql, int expectedError) throws SQLException {
    try {
      command(sql);
      return false;
    } catch (SQLException e) {
      if (Failures.isLostConnection(e)) {
        throw e;
      }
      return e.getErrorCode() == expectedError;
    }
  }
}
