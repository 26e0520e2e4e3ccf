package com.example.school;

import io.nljdbc.NlStatement;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** Asks school.db a question, with nothing but JDBC. */
public class AskWithJdbc {
  public static void main(String[] args) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:nl:sqlite:school.db");
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery("?How many pupils are there?")) {
      System.out.println(statement.unwrap(NlStatement.class).answer().sql());
      while (rows.next()) {
        System.out.println(rows.getString(1));
      }
    }
  }
}
