package io.nljdbc.catalog;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.nljdbc.catalog.Records.Row;
import io.nljdbc.catalog.Table.Column;
import io.nljdbc.catalog.Table.ForeignKey;
import io.nljdbc.dialect.Dialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Reads SQLite's schema from the engine itself. Its driver's metadata fails as a whole on one
 * broken view, and knows no comments.
 */
final class SqliteReader implements SchemaReader {
  private static final int SQLITE_ERROR = 1;

  private final Connection connection;
  private final Dialect dialect;

  SqliteReader(Connection connection, Dialect dialect) {
    this.connection = connection;
    this.dialect = dialect;
  }

  @Override
  public List<TableName> names() throws SQLException {
    // Shadow tables are the inner storage of a full-text index.
    String sql =
        """
        SELECT name, type FROM sqlite_master WHERE type IN ('table', 'view')
          AND name NOT IN (SELECT name FROM pragma_table_list WHERE type = 'shadow')
        UNION ALL VALUES ('sqlite_master', 'table'), ('sqlite_schema', 'table')
        """;
    return Records.query(connection, sql).stream()
        .map(row -> new TableName("", row.text("NAME"), true, row.text("TYPE").equals("view"), ""))
        .toList();
  }

  @Override
  public List<Table> describe(List<TableName> names) throws SQLException {
    List<Table> tables = new ArrayList<>();
    for (TableName name : names) {
      try {
        tables.add(describe(name));
      } catch (SQLException e) {
        // A view of a dropped table, or a virtual table whose module is missing.
        if (e.getErrorCode() != SQLITE_ERROR) {
          throw e;
        }
      }
    }
    return tables;
  }

  @Override
  public String fingerprint() throws SQLException {
    return Records.query(connection, dialect.fingerprintQuery().orElseThrow()).toString();
  }

  private Table describe(TableName name) throws SQLException {
    String definition = "SELECT sql FROM sqlite_master WHERE type = 'table' AND name = ?";
    SqliteComments comments =
        new SqliteComments(
            Records.query(connection, definition, name.name()).stream()
                .map(row -> row.text("SQL"))
                .findFirst()
                .orElse(""));
    List<Column> columns =
        columns(name.name()).stream()
            .map(
                row ->
                    new Column(row.text("NAME"), row.text("TYPE"), comments.of(row.text("NAME"))))
            .toList();
    TableName commented = new TableName("", name.name(), true, name.isView(), comments.ofTable());
    return Table.of(commented, columns, primaryKey(name.name()), foreignKeys(name.name()));
  }

  private List<Row> columns(String table) throws SQLException {
    return Records.query(
        connection, "SELECT * FROM pragma_table_xinfo(?, 'main') WHERE hidden <> 1", table);
  }

  private List<String> primaryKey(String table) throws SQLException {
    return columns(table).stream()
        .filter(row -> row.number("PK") > 0)
        .sorted(comparingInt(row -> row.number("PK")))
        .map(row -> row.text("NAME"))
        .toList();
  }

  private List<ForeignKey> foreignKeys(String table) throws SQLException {
    // SQLite numbers them from the last to the first.
    Map<Integer, List<Row>> byId =
        Records.query(connection, "SELECT * FROM pragma_foreign_key_list(?, 'main')", table)
            .stream()
            .collect(
                groupingBy(
                    row -> row.number("ID"),
                    () -> new TreeMap<>(Comparator.<Integer>reverseOrder()),
                    toList()));
    List<ForeignKey> keys = new ArrayList<>();
    for (List<Row> parts : byId.values()) {
      String target = parts.get(0).text("TABLE");
      List<String> from = parts.stream().map(row -> row.text("FROM")).toList();
      List<String> to = parts.stream().map(row -> row.text("TO")).toList();
      keys.add(new ForeignKey(from, "", target, to.contains("") ? primaryKey(target) : to));
    }
    return keys;
  }
}
