package io.nljdbc.catalog;

import io.nljdbc.dialect.Dialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** MySQL and MariaDB, where JDBC's metadata falls short. */
final class MySqlReader extends MetadataReader {
  MySqlReader(Connection connection, Dialect dialect, TablePatterns patterns) throws SQLException {
    super(connection, dialect, patterns);
  }

  // A driver that is told to call databases schemas lists all of them.
  @Override
  public List<TableName> names() throws SQLException {
    boolean noDatabase = currentSchema().isEmpty();
    return super.names().stream()
        .filter(name -> noDatabase || name.isDefault() || patterns.namesSchema(name.schema()))
        .toList();
  }

  // The quick one covers the current database only.
  @Override
  public String fingerprint() throws SQLException {
    return currentSchema().isEmpty() || patterns.namesSchemas()
        ? quickFingerprint() + super.fingerprint()
        : quickFingerprint();
  }

  // Connector/J does not notice USE.
  @Override
  String currentSchema() throws SQLException {
    return Records.query(connection, "SELECT DATABASE() AS name").get(0).text("NAME");
  }

  // Connector/J calls a BOOLEAN a BIT.
  @Override
  Map<List<String>, String> fullTypes(String schema) throws SQLException {
    return typesFrom(
        """
        SELECT table_name, column_name, column_type FROM information_schema.columns
        WHERE table_schema = ? AND (data_type IN ('enum', 'set') OR column_type = 'tinyint(1)')
        """,
        schema);
  }
}
