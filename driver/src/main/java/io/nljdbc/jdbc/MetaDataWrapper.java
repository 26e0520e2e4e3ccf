package io.nljdbc.jdbc;

import java.sql.DatabaseMetaData;

/** The delegate's metadata, its URL included, because tools detect the vendor by it. */
final class MetaDataWrapper extends ForwardingDatabaseMetaData {
  private final DatabaseMetaData delegate;
  private final ConnectionWrapper owner;

  MetaDataWrapper(DatabaseMetaData delegate, ConnectionWrapper owner) {
    this.delegate = delegate;
    this.owner = owner;
  }

  @Override
  DatabaseMetaData delegate() {
    return delegate;
  }

  @Override
  ConnectionWrapper owner() {
    return owner;
  }
}
