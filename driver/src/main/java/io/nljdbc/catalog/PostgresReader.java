package io.nljdbc.catalog;

import static java.util.stream.Collectors.toSet;

import io.nljdbc.catalog.Records.Row;
import io.nljdbc.dialect.Dialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** PostgreSQL, whose JDBC metadata knows nothing of rights, partitions and the search path. */
final class PostgresReader extends MetadataReader {
  // Not pg_table_is_visible: it heeds temporary tables, and connections share a catalog.
  private static final String READABLE =
      """
      SELECT nspname, relname, bare::text, part::text FROM (
        SELECT nspname, relname, c.oid AS id, relnamespace,
          place = min(place) OVER (PARTITION BY relname) AS bare,
          relispartition AND EXISTS (SELECT FROM pg_catalog.pg_inherits
            WHERE inhrelid = c.oid AND has_any_column_privilege(inhparent, 'SELECT')) AS part
        FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = relnamespace,
          array_position(current_schemas(true), nspname) AS place
        WHERE relpersistence <> 't') AS t
      WHERE has_schema_privilege(relnamespace, 'USAGE') AND has_any_column_privilege(id, 'SELECT')
      """;

  private static final String ENUMS_AND_ARRAYS =
      """
      SELECT relname AS table_name, attname AS column_name,
        coalesce(
          (SELECT 'ENUM(' || string_agg(quote_literal(enumlabel), ',' ORDER BY enumsortorder) || ')'
           FROM pg_catalog.pg_enum WHERE enumtypid = t.oid),
          format_type(t.oid, NULL)) AS column_type
      FROM pg_catalog.pg_attribute JOIN pg_catalog.pg_type t ON t.oid = atttypid
        JOIN pg_catalog.pg_class c ON c.oid = attrelid
        JOIN pg_catalog.pg_namespace n ON n.oid = relnamespace
      WHERE nspname = ? AND typcategory IN ('E', 'A')
      """;

  private static final String LABELS_AND_ROLES =
      """
      SELECT (SELECT sum(xmin::text::bigint) FROM pg_catalog.pg_enum) AS labels,
        (SELECT sum(oid::bigint) FROM pg_catalog.pg_roles WHERE pg_has_role(oid, 'USAGE')) AS roles
      """;

  PostgresReader(Connection connection, Dialect dialect, TablePatterns patterns)
      throws SQLException {
    super(connection, dialect, patterns);
  }

  /** A partition is read through its parent, unless {@code nl.tables} has its very name. */
  @Override
  public List<TableName> names() throws SQLException {
    Map<List<String>, Row> readable = new HashMap<>();
    for (Row row : Records.query(connection, READABLE)) {
      readable.put(List.of(row.text("NSPNAME"), row.text("RELNAME")), row);
    }
    List<TableName> names = new ArrayList<>();
    for (TableName listed : super.names()) {
      Row row = readable.get(List.of(listed.schema(), listed.name()));
      if (row != null) {
        boolean bare = row.text("BARE").equals("true");
        TableName name =
            new TableName(listed.schema(), listed.name(), bare, listed.isView(), listed.comment());
        if (!row.text("PART").equals("true") || patterns.namesTable(name)) {
          names.add(name);
        }
      }
    }
    return names;
  }

  @Override
  public Set<String> fieldFunctions() throws SQLException {
    String sql =
        "SELECT DISTINCT lower(proname) AS name FROM pg_catalog.pg_proc"
            + " WHERE pronargs > 0 AND pronargs - pronargdefaults <= 1";
    return Records.query(connection, sql).stream().map(row -> row.text("NAME")).collect(toSet());
  }

  @Override
  public String fingerprint() throws SQLException {
    return quickFingerprint() + Records.query(connection, LABELS_AND_ROLES);
  }

  @Override
  Map<List<String>, String> fullTypes(String schema) throws SQLException {
    return typesFrom(ENUMS_AND_ARRAYS, schema);
  }
}
