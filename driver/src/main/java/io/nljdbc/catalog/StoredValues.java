package io.nljdbc.catalog;

import static java.util.stream.Collectors.joining;

import io.nljdbc.catalog.Table.Column;
import io.nljdbc.dialect.Dialect;
import io.nljdbc.run.Deadline;
import io.nljdbc.run.Failures;
import io.nljdbc.run.Session;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Finds how a database spells some texts, by reading the first rows of the tables in scope. */
public final class StoredValues {
  private static final int MAX_TABLES = 50;
  private static final int MAX_ROWS = 5_000;
  private static final int MAX_LENGTH = 200;

  private StoredValues() {}

  /** The stored form of each wanted lower-case text that some cell holds. */
  public static Map<String, String> find(
      Set<String> wanted, List<Table> tables, Session session, Deadline deadline)
      throws SQLException {
    Map<String, String> found = new HashMap<>();
    // The first row of a view may take as long as all of them.
    for (Table table : tables.stream().filter(t -> !t.isView()).limit(MAX_TABLES).toList()) {
      List<Column> texts =
          table.columns().stream()
              .filter(c -> c.type().matches("(?i).*(char|text|enum).*"))
              .toList();
      try {
        if (!texts.isEmpty()) {
          String sql = select(table, texts, session.dialect());
          found.putAll(session.inspect(deadline, () -> scan(sql, wanted, session)));
        }
      } catch (SQLException e) {
        // A table that the account may list but not read gives no hints.
        if (!Failures.isFaultOfQuery(e)) {
          throw e;
        }
      }
    }
    return found;
  }

  private static String select(Table table, List<Column> columns, Dialect dialect) {
    return "SELECT %s FROM %s%s"
        .formatted(
            columns.stream().map(column -> dialect.quote(column.name())).collect(joining(", ")),
            table.schema().isEmpty() ? "" : dialect.quote(table.schema()) + ".",
            dialect.quote(table.name()));
  }

  private static Map<String, String> scan(String sql, Set<String> wanted, Session session)
      throws SQLException {
    Map<String, String> found = new HashMap<>();
    try (Statement statement = session.connection().createStatement()) {
      statement.setMaxRows(MAX_ROWS);
      statement.setFetchSize(100);
      ResultSet rows = statement.executeQuery(sql);
      int columns = rows.getMetaData().getColumnCount();
      while (rows.next()) {
        for (int column = 1; column <= columns; column++) {
          String value = rows.getString(column);
          if (value != null
              && value.length() <= MAX_LENGTH
              && wanted.contains(value.toLowerCase(Locale.ROOT))) {
            found.putIfAbsent(value.toLowerCase(Locale.ROOT), value);
          }
        }
      }
    }
    return found;
  }
}
