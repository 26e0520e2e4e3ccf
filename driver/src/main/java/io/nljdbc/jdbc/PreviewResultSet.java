package io.nljdbc.jdbc;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Types;
import javax.sql.rowset.CachedRowSet;
import javax.sql.rowset.RowSetMetaDataImpl;
import javax.sql.rowset.RowSetProvider;
import org.jspecify.annotations.Nullable;

/** The one row of a {@code ??question}: its SQL, in the column {@code sql}. */
final class PreviewResultSet extends QuestionResultSet {
  PreviewResultSet(String sql, StatementWrapper statement) throws SQLException {
    super(oneRow(sql), statement);
  }

  @Override
  ResultSet row() throws SQLException {
    requireOpen();
    return delegate();
  }

  @Override
  void release() throws SQLException {
    delegate().close();
  }

  // The JDK's row set has an empty warning from the start.
  @Override
  public @Nullable SQLWarning getWarnings() {
    return null;
  }

  // It lacks the next three.
  @Override
  public int getHoldability() {
    return HOLD_CURSORS_OVER_COMMIT;
  }

  @Override
  public String getNString(int column) throws SQLException {
    return getString(column);
  }

  @Override
  public <T> T getObject(int column, Class<T> type) throws SQLException {
    if (!type.isAssignableFrom(String.class)) {
      throw new SQLException("The column sql holds text, not " + type.getName() + ".", "22018");
    }
    return type.cast(getString(column));
  }

  static RowSetMetaDataImpl columns() throws SQLException {
    RowSetMetaDataImpl columns = new RowSetMetaDataImpl();
    columns.setColumnCount(1);
    columns.setColumnName(1, "sql");
    columns.setColumnLabel(1, "sql");
    columns.setColumnType(1, Types.VARCHAR);
    columns.setColumnTypeName(1, "VARCHAR");
    return columns;
  }

  private static ResultSet oneRow(String sql) throws SQLException {
    RowSetMetaDataImpl columns = columns();
    columns.setColumnDisplaySize(1, sql.length());
    CachedRowSet rows = RowSetProvider.newFactory().createCachedRowSet();
    rows.setMetaData(columns);
    rows.moveToInsertRow();
    rows.updateString(1, sql);
    rows.insertRow();
    rows.moveToCurrentRow();
    rows.beforeFirst();
    return rows;
  }
}
