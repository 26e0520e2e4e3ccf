package io.nljdbc.jdbc;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** The rows of plain SQL or of metadata, as the delegate gives them. */
final class PlainResultSet extends ForwardingResultSet {
  private final ResultSet delegate;
  private final ConnectionWrapper owner;
  private @Nullable Statement statement;

  /** The statement is null for rows that none of the caller's statements produced. */
  PlainResultSet(ResultSet delegate, ConnectionWrapper owner, @Nullable Statement statement) {
    this.delegate = delegate;
    this.owner = owner;
    this.statement = statement;
  }

  @Override
  ResultSet delegate() {
    return delegate;
  }

  @Override
  ResultSet row() {
    return delegate;
  }

  @Override
  ConnectionWrapper owner() {
    return owner;
  }

  @Override
  @Nullable Statement wrap(@Nullable Statement raw) throws SQLException {
    if (statement == null) {
      statement = super.wrap(raw);
    }
    return statement;
  }
}
