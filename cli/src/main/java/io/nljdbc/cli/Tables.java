package io.nljdbc.cli;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The tables and views of a database, as its driver lists them. */
record Tables(Connection connection) {
  private static final String[] KINDS = {
    "TABLE", "VIEW", "MATERIALIZED VIEW", "PARTITIONED TABLE", "FOREIGN TABLE"
  };

  /** Its {@code label} has the schema in front, unless that is the current one. */
  record Table(String label, String kind, String comment, @Nullable String schema, String name) {}

  record Column(String name, String type, String comment) {}

  List<Table> all() throws SQLException {
    String current = connection.getSchema();
    List<Table> tables = new ArrayList<>();
    try (ResultSet rows =
        connection.getMetaData().getTables(connection.getCatalog(), null, "%", KINDS)) {
      while (rows.next()) {
        String schema = rows.getString("TABLE_SCHEM");
        String name = rows.getString("TABLE_NAME");
        String label = schema == null || schema.equals(current) ? name : schema + "." + name;
        String kind = rows.getString("TABLE_TYPE").toLowerCase(Locale.ROOT);
        tables.add(new Table(label, kind, comment(rows), schema, name));
      }
    }
    tables.sort(Comparator.comparing(Table::label, String.CASE_INSENSITIVE_ORDER));
    return tables;
  }

  List<Column> columnsOf(String label) throws SQLException {
    Table table =
        all().stream()
            .filter(candidate -> candidate.label().equalsIgnoreCase(label))
            .max(Comparator.comparing(candidate -> candidate.label().equals(label)))
            .orElseThrow(() -> new Misuse("There is no table " + label + ". /tables lists them."));
    DatabaseMetaData database = connection.getMetaData();
    String pattern = table.name().replace('\\', '_');
    List<Column> columns = new ArrayList<>();
    try (ResultSet rows =
        database.getColumns(connection.getCatalog(), table.schema(), pattern, "%")) {
      while (rows.next()) {
        // The names were taken as patterns, in which _ matches any character.
        if (table.name().equals(rows.getString("TABLE_NAME"))
            && Objects.equals(table.schema(), rows.getString("TABLE_SCHEM"))) {
          columns.add(
              new Column(
                  rows.getString("COLUMN_NAME"), rows.getString("TYPE_NAME"), comment(rows)));
        }
      }
    }
    return columns;
  }

  private static String comment(ResultSet rows) throws SQLException {
    return Objects.requireNonNullElse(rows.getString("REMARKS"), "");
  }
}
