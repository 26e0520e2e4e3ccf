package io.nljdbc.guard;

/** One query that passed the guard. Only this package can construct one. */
public final class CheckedSql {
  private final String text;

  CheckedSql(String text) {
    this.text = text;
  }

  /** The exact text to run and to show: no leading comment, and no terminator. */
  public String text() {
    return text;
  }

  @Override
  public String toString() {
    return text;
  }
}
