package io.nljdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;

/** Every connection of the driver. Reach it with {@code connection.unwrap(NlConnection.class)}. */
public interface NlConnection extends Connection {
  /**
   * Waits, with no deadline, until the model can answer. The first question does this by itself,
   * but only waits until its deadline, which a download may outlast.
   *
   * @param listener hears of downloads and other slow steps, possibly on another thread
   */
  void loadModel(Consumer<Progress> listener) throws SQLException;

  /** Checks that the model answers, how big the schema is, and whether the account can write. */
  List<Finding> checkUp() throws SQLException;
}
