package io.nljdbc.catalog;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** Reads small results of the database's own catalog whole. */
final class Records {
  /** One row, by upper-case label. */
  record Row(Map<String, String> cells) {
    /** Empty for NULL. */
    String text(String label) {
      return cells.getOrDefault(label, "");
    }

    int number(String label) {
      return Integer.parseInt(text(label));
    }
  }

  private Records() {}

  static List<Row> query(Connection connection, String sql, String... parameters)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < parameters.length; i++) {
        statement.setString(i + 1, parameters[i]);
      }
      return of(statement.executeQuery());
    }
  }

  /** Closes the result. */
  static List<Row> of(ResultSet result) throws SQLException {
    try (result) {
      ResultSetMetaData columns = result.getMetaData();
      List<String> labels = new ArrayList<>();
      for (int i = 1; i <= columns.getColumnCount(); i++) {
        labels.add(columns.getColumnLabel(i).toUpperCase(Locale.ROOT));
      }
      List<Row> rows = new ArrayList<>();
      while (result.next()) {
        Map<String, String> cells = new LinkedHashMap<>();
        for (int i = 0; i < labels.size(); i++) {
          cells.put(labels.get(i), Objects.requireNonNullElse(result.getString(i + 1), ""));
        }
        rows.add(new Row(cells));
      }
      return rows;
    }
  }
}
