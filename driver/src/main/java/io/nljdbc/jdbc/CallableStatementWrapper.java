package io.nljdbc.jdbc;

import java.sql.CallableStatement;

/** A call of a stored procedure. */
final class CallableStatementWrapper extends ForwardingCallableStatement {
  private final CallableStatement callable;

  CallableStatementWrapper(ConnectionWrapper owner, CallableStatement callable) {
    super(owner, callable);
    this.callable = callable;
  }

  @Override
  CallableStatement callable() {
    return callable;
  }
}
