package io.nljdbc.dialect;

/** MariaDB, where it differs from MySQL. */
public final class MariaDb extends MySql {
  @Override
  public String name() {
    return "MariaDB";
  }
}
