package io.nljdbc.catalog;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.nljdbc.catalog.Records.Row;
import io.nljdbc.catalog.Table.Column;
import io.nljdbc.catalog.Table.ForeignKey;
import io.nljdbc.dialect.Dialect;
import io.nljdbc.run.SqlCall;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a schema through JDBC's own metadata, which every driver offers. */
sealed class MetadataReader implements SchemaReader
    permits MySqlReader, PostgresReader, TrinoReader {
  private static final Pattern READABLE_TYPE =
      Pattern.compile("(?i)(?!.*(TEMP|TOAST)).*(TABLE|VIEW)");

  final Connection connection;
  private final DatabaseMetaData metadata;
  private final Dialect dialect;
  final TablePatterns patterns;

  /** False for MySQL, whose databases JDBC calls catalogs. They serve as schemas here. */
  private final boolean hasSchemas;

  MetadataReader(Connection connection, Dialect dialect, TablePatterns patterns)
      throws SQLException {
    this.connection = connection;
    this.metadata = connection.getMetaData();
    this.dialect = dialect;
    this.patterns = patterns;
    this.hasSchemas = metadata.supportsSchemasInDataManipulation();
  }

  @Override
  public List<TableName> names() throws SQLException {
    String current = currentSchema();
    List<TableName> names = new ArrayList<>();
    for (Row row : inReach(metadata::getTables)) {
      String type = row.text("TABLE_TYPE");
      if (READABLE_TYPE.matcher(type).matches()) {
        String schema = schemaOf(row, "TABLE");
        // MySQL gives every view the comment "VIEW".
        String comment = row.text("REMARKS").equals("VIEW") ? "" : row.text("REMARKS");
        boolean isDefault = schema.equals(current) || schema.isEmpty();
        names.add(
            new TableName(
                schema, row.text("TABLE_NAME"), isDefault, type.endsWith("VIEW"), comment));
      }
    }
    return names;
  }

  @Override
  public List<Table> describe(List<TableName> names) throws SQLException {
    Map<List<String>, List<Column>> columns = new HashMap<>();
    for (String schema : names.stream().map(TableName::schema).collect(toSet())) {
      Map<List<String>, String> types = fullTypes(schema);
      for (Row row : Records.of(metadata.getColumns(catalog(schema), schema(schema), "%", "%"))) {
        // A schema's name is read as a pattern, so another's columns may come along.
        if (schemaOf(row, "TABLE").equals(schema)) {
          String table = row.text("TABLE_NAME");
          String column = row.text("COLUMN_NAME");
          String type = types.getOrDefault(List.of(table, column), row.text("TYPE_NAME"));
          columns
              .computeIfAbsent(List.of(schema, table), key -> new ArrayList<>())
              .add(new Column(column, type, row.text("REMARKS")));
        }
      }
    }
    List<Table> tables = new ArrayList<>();
    for (TableName name : names) {
      List<Column> own = columns.get(List.of(name.schema(), name.name()));
      if (own != null) {
        tables.add(Table.of(name, own, primaryKey(name), foreignKeys(name)));
      }
    }
    return tables;
  }

  @Override
  public String catalog() throws SQLException {
    return hasSchemas ? stored(connection.getCatalog()) : "";
  }

  @Override
  public Set<String> storedFunctions() throws SQLException {
    return optional(() -> metadata.getFunctions(connection.getCatalog(), null, "%")).stream()
        .filter(row -> !dialect.isSystemTable(schemaOf(row, "FUNCTION"), ""))
        .map(row -> row.text("FUNCTION_NAME").toLowerCase(Locale.ROOT))
        .collect(toSet());
  }

  @Override
  public String fingerprint() throws SQLException {
    return metadata.getUserName()
        + names()
        + inReach((c, s, t, unused) -> metadata.getColumns(c, s, t, "%"));
  }

  /** What the dialect's own query says, which is quicker than reading all the metadata. */
  final String quickFingerprint() throws SQLException {
    return Records.query(connection, dialect.fingerprintQuery().orElseThrow()).toString();
  }

  /** Types of which JDBC tells too little, such as enums, by table and column. */
  Map<List<String>, String> fullTypes(String schema) throws SQLException {
    return Map.of();
  }

  /** Runs a query for {@link #fullTypes}, whose one parameter is the schema. */
  final Map<List<String>, String> typesFrom(String sql, String schema) throws SQLException {
    Map<List<String>, String> types = new HashMap<>();
    for (Row row : Records.query(connection, sql, schema)) {
      types.put(List.of(row.text("TABLE_NAME"), row.text("COLUMN_NAME")), row.text("COLUMN_TYPE"));
    }
    return types;
  }

  interface Listing {
    ResultSet list(
        @Nullable String catalog, @Nullable String schema, String table, String @Nullable [] types)
        throws SQLException;
  }

  /** All schemas of this catalog or, in MySQL, the current database and those that are named. */
  List<Row> inReach(Listing listing) throws SQLException {
    if (hasSchemas || !metadata.supportsCatalogsInDataManipulation()) {
      return Records.of(listing.list(connection.getCatalog(), null, "%", null));
    }
    String current = currentSchema();
    List<Row> rows = new ArrayList<>();
    for (Row row : Records.of(metadata.getCatalogs())) {
      String database = row.text("TABLE_CAT");
      if (current.isEmpty() || database.equals(current) || patterns.namesSchema(database)) {
        rows.addAll(Records.of(listing.list(database, null, "%", null)));
      }
    }
    return rows;
  }

  private List<String> primaryKey(TableName table) throws SQLException {
    String in = table.schema();
    return optional(() -> metadata.getPrimaryKeys(catalog(in), schema(in), table.name())).stream()
        .sorted(comparingInt(row -> row.number("KEY_SEQ")))
        .map(row -> row.text("COLUMN_NAME"))
        .toList();
  }

  private List<ForeignKey> foreignKeys(TableName table) throws SQLException {
    String in = table.schema();
    Map<String, List<Row>> byName =
        optional(() -> metadata.getImportedKeys(catalog(in), schema(in), table.name())).stream()
            .sorted(comparingInt(row -> row.number("KEY_SEQ")))
            .collect(
                groupingBy(
                    row -> row.text("FK_NAME") + row.text("PKTABLE_NAME"), TreeMap::new, toList()));
    return byName.values().stream()
        .map(
            parts ->
                new ForeignKey(
                    parts.stream().map(row -> row.text("FKCOLUMN_NAME")).toList(),
                    schemaOf(parts.get(0), "PKTABLE"),
                    parts.get(0).text("PKTABLE_NAME"),
                    parts.stream().map(row -> row.text("PKCOLUMN_NAME")).toList()))
        .toList();
  }

  String currentSchema() throws SQLException {
    return stored(hasSchemas ? connection.getSchema() : connection.getCatalog());
  }

  /** A driver may report a name as the URL spelt it. */
  private String stored(@Nullable String name) {
    return dialect.nameCase().fold(Objects.requireNonNullElse(name, ""), true);
  }

  private String schemaOf(Row row, String prefix) {
    return row.text(prefix + (hasSchemas ? "_SCHEM" : "_CAT"));
  }

  private @Nullable String catalog(String schema) throws SQLException {
    return hasSchemas || schema.isEmpty() ? currentCatalog() : schema;
  }

  private @Nullable String currentCatalog() throws SQLException {
    return catalog().isEmpty() ? connection.getCatalog() : catalog();
  }

  private @Nullable String schema(String schema) {
    return hasSchemas && !schema.isEmpty() ? schema : null;
  }

  /** Not every engine has keys or routines. */
  private static List<Row> optional(SqlCall<ResultSet> listing) throws SQLException {
    try {
      return Records.of(listing.call());
    } catch (SQLFeatureNotSupportedException e) {
      return List.of();
    }
  }
}
