package io.nljdbc.run;

import java.sql.SQLException;

/** What keeps one statement from writing. It ends in one of two ways. */
interface Fence {
  Fence NONE = () -> {};

  /** Puts the session back as it was: after a failure, or once the delegate holds all rows. */
  void remove() throws SQLException;

  /** Keeps what the rows still need. Returns the fence to remove when they are closed. */
  default Fence keepForRows() throws SQLException {
    return this;
  }
}
