package com.example.school;

import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** Asks school.db through Spring, which would take a leading question mark for a parameter. */
public class AskWithSpring {
  public static void main(String[] args) {
    JdbcClient school = JdbcClient.create(new DriverManagerDataSource("jdbc:nl:sqlite:school.db"));

    // The answer is a table, so SQL around it can filter and sort it.
    school
        .sql("SELECT * FROM nl(:q) WHERE salary = :salary ORDER BY 1")
        .param("q", "List the name and salary of each teacher")
        .param("salary", 2520)
        .query()
        .listOfRows()
        .forEach(System.out::println);
  }
}
