package io.nljdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.nljdbc.fixtures.Engine;
import io.nljdbc.fixtures.ScriptedModel;
import io.nljdbc.fixtures.TestDatabase;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.function.Executable;

/** Gives each test a scripted model and small databases of its own, and closes them after it. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class ScriptedTest {
  static final String PUPILS =
      """
      CREATE TABLE pupils (id INTEGER PRIMARY KEY, name VARCHAR(50) NOT NULL);
      CREATE TABLE marks (pupil_id INTEGER, mark INTEGER, FOREIGN KEY (pupil_id) REFERENCES pupils(id));
      INSERT INTO pupils VALUES (1, 'Иван'), (2, 'Мария'), (3, 'Anna');
      INSERT INTO marks VALUES (1, 5), (1, 6), (2, 4);
      """;
  static final String NAMES = "SELECT name FROM pupils ORDER BY id";
  static final List<String> ALL_NAMES = List.of("Иван", "Мария", "Anna");

  private final Deque<AutoCloseable> opened = new ArrayDeque<>();
  final ScriptedModel model = keep(new ScriptedModel());

  @AfterEach
  void closeAll() throws Exception {
    while (!opened.isEmpty()) {
      opened.pop().close();
    }
  }

  <T extends AutoCloseable> T keep(T resource) {
    opened.push(resource);
    return resource;
  }

  TestDatabase database(Engine engine, String script) throws SQLException {
    return keep(TestDatabase.create(engine, script));
  }

  /** The SELECT-only user on the pupils' database. Settings are written as key=value. */
  Connection connect(Engine engine, String... settings) throws SQLException {
    return connect(database(engine, PUPILS), settings);
  }

  Connection connect(TestDatabase database, String... settings) throws SQLException {
    return connect(database.nlUrl(), database.reader(), settings);
  }

  Connection connectAsOwner(TestDatabase database, String... settings) throws SQLException {
    return connect(database.nlUrl(), database.owner(), settings);
  }

  Connection connect(String url, Properties properties, String... settings) throws SQLException {
    properties.setProperty("nl.endpoint", model.endpoint());
    for (String setting : settings) {
      String[] parts = setting.split("=", 2);
      properties.setProperty(parts[0], parts[1]);
    }
    return keep(DriverManager.getConnection(url, properties));
  }

  static <T> FutureTask<T> inBackground(Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    new Thread(task).start();
    return task;
  }

  /** The test's own timeout ends a wait in vain. */
  static void await(Callable<Boolean> condition) throws Exception {
    while (!condition.call()) {
      Thread.sleep(20);
    }
  }

  static Answer answer(Statement statement) throws SQLException {
    return statement.unwrap(NlStatement.class).answer();
  }

  static List<String> warnings(Statement statement) throws SQLException {
    List<String> messages = new ArrayList<>();
    for (SQLWarning w = statement.getWarnings(); w != null; w = w.getNextWarning()) {
      messages.add(w.getMessage());
    }
    return messages;
  }

  static NlException failure(String sqlState, Executable call) {
    NlException failure = assertThrows(NlException.class, call);
    assertThat(failure.getSQLState()).as(failure.getMessage()).isEqualTo(sqlState);
    return failure;
  }
}
