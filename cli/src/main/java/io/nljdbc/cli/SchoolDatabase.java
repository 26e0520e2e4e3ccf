package io.nljdbc.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** The sample that is asked when no URL is given. */
final class SchoolDatabase {
  private SchoolDatabase() {}

  /** Loads it into a SQLite file that lasts as long as the process, and returns the URL. */
  static String create() throws IOException, SQLException {
    Path file = Files.createTempFile("nl-school-", ".db");
    file.toFile().deleteOnExit();
    String url = "jdbc:sqlite:" + file;
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      connection.setAutoCommit(false);
      statement.executeUpdate(Resources.text("school.sql"));
      connection.commit();
    }
    return url;
  }
}
