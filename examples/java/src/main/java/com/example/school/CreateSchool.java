package com.example.school;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** Loads the SQL script that its argument names into a new school.db. */
public class CreateSchool {
  public static void main(String[] args) throws IOException, SQLException {
    if (args.length != 1) {
      System.err.println("Give the path of school.sql as the one argument.");
      System.exit(2);
    }
    String script = Files.readString(Path.of(args[0]));
    Files.deleteIfExists(Path.of("school.db"));

    // Writing takes the ordinary URL: a jdbc:nl: connection is read-only.
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite:school.db");
        Statement statement = connection.createStatement()) {
      statement.executeUpdate(script);
    }
  }
}
