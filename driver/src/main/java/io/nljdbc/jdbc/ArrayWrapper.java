package io.nljdbc.jdbc;

import java.sql.Array;

/** An array, whose result set would otherwise lead back to the raw connection. */
final class ArrayWrapper extends ForwardingArray {
  private final Array delegate;
  private final ConnectionWrapper owner;

  ArrayWrapper(Array delegate, ConnectionWrapper owner) {
    this.delegate = delegate;
    this.owner = owner;
  }

  @Override
  Array delegate() {
    return delegate;
  }

  @Override
  ConnectionWrapper owner() {
    return owner;
  }

  // pgjdbc binds an array that is not its own by this text.
  @Override
  public String toString() {
    return delegate.toString();
  }
}
