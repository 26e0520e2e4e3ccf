package io.nljdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.nljdbc.fixtures.Engine;
import io.nljdbc.fixtures.Rows;
import io.nljdbc.fixtures.ScriptedModel;
import io.nljdbc.fixtures.TestDatabase;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class RepairTest extends ScriptedTest {
  @ParameterizedTest
  @EnumSource
  void theModelGetsItsSqlAndTheErrorOnce(Engine engine) throws SQLException {
    Connection connection = connect(engine);
    Map<String, String> faults =
        Map.of(
            "SELECT nmae FROM pupils", "nmae",
            "SELECT \"nmae\" FROM pupils", "nmae",
            "SELECT name FROM pupil", "pupil",
            "SELEC name FORM pupils", "SELEC",
            "SELECT nosuch(name) FROM pupils", "nosuch");
    for (Map.Entry<String, String> fault : faults.entrySet()) {
      model.reply(fault.getKey(), NAMES);
      Statement statement = connection.createStatement();

      assertThat(Rows.of(statement.executeQuery("?names " + model.calls().size())))
          .isEqualTo(ALL_NAMES);

      ScriptedModel.Call repair = model.calls().get(model.calls().size() - 1);
      assertThat(repair.prompt()).contains(fault.getKey());
      assertThat(repair.lastMessage()).contains(fault.getValue());
      assertThat(answer(statement).attempts())
          .extracting(Attempt::sql)
          .containsExactly(fault.getKey(), NAMES);
      assertThat(answer(statement).tokens().prompt()).isEqualTo(200);
      assertThat(warnings(statement).get(1)).startsWith("repair: ");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "SQLITE, 0",
    "MYSQL, 0",
    "MYSQL, -2147483648",
    "MYSQL, 5",
    "MARIADB, 5",
    "POSTGRESQL, 5"
  })
  void anErrorAtTheFirstRowIsRepairedToo(Engine engine, int fetchSize) throws SQLException {
    model.reply("SELECT " + failingAt(engine, 1) + " FROM pupils p ORDER BY id", NAMES);
    Statement statement = connect(engine).createStatement();
    statement.setFetchSize(fetchSize);
    assertThat(Rows.of(statement.executeQuery("?names"))).isEqualTo(ALL_NAMES);
    assertThat(model.calls().get(1).lastMessage()).containsPattern("overflow|more than");
  }

  @ParameterizedTest
  @EnumSource(names = {"SQLITE", "MARIADB", "POSTGRESQL"})
  void aLaterErrorIsReportedAndItsSqlForgotten(Engine engine) throws SQLException {
    model.reply("SELECT " + failingAt(engine, 3) + " FROM pupils p ORDER BY id", NAMES);
    Statement statement = connect(engine).createStatement();
    statement.setFetchSize(1);
    ResultSet rows = statement.executeQuery("?names");

    assertThat(failure("NL002", () -> Rows.of(rows)).getMessage())
        .contains("incomplete", "SQL: SELECT");
    assertThat(Rows.of(statement.executeQuery("?names"))).isEqualTo(ALL_NAMES);
  }

  @ParameterizedTest
  @EnumSource
  void aSecondFailureCarriesBothAttempts(Engine engine) throws SQLException {
    model.reply("SELECT aaa FROM pupils", "SELECT bbb FROM pupils", NAMES);
    Connection connection = connect(engine);

    NlException failure = failure("NL002", () -> Rows.of(connection, "?names"));

    assertThat(failure.getMessage()).contains("SELECT aaa FROM pupils", "SELECT bbb FROM pupils");
    assertThat(failure.attempts()).hasSize(2).allMatch(attempt -> attempt.error() != null);
    assertThat(Rows.of(connection, "?names")).isEqualTo(ALL_NAMES);
  }

  @Test
  void theRepairIsGuardedToo() throws SQLException {
    model.reply("SELECT aaa FROM pupils", "DROP TABLE marks");
    Connection connection = connect(Engine.SQLITE);
    assertThat(failure("NL001", () -> Rows.of(connection, "?names")).attempts()).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 3})
  void theNumberOfRepairsIsASetting(int retries) throws SQLException {
    model.otherwise(ScriptedModel.completion("SELECT aaa FROM pupils"));
    Connection connection = connect(Engine.SQLITE, "nl.retries=" + retries);
    failure("NL002", () -> Rows.of(connection, "?names"));
    assertThat(model.calls()).hasSize(retries + 1);
  }

  @Test
  void aFunctionOfAnotherEngineIsRepaired() throws SQLException {
    model.reply("SELECT strftime('%Y', '2026-01-02')", "SELECT YEAR('2026-01-02')");
    assertThat(Rows.of(connect(Engine.MYSQL), "?the year").get(0)).startsWith("2026");
  }

  @ParameterizedTest
  @CsvSource({"MYSQL, 0", "MARIADB, 0", "MARIADB, 10"})
  void truncatedRecursionIsAnError(Engine engine, int fetchSize) throws SQLException {
    model.reply(
        "WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n < 5000) SELECT n FROM r");
    Statement statement = connect(engine, "nl.retries=0").createStatement();
    statement.setFetchSize(fetchSize);
    assertThat(failure("NL002", () -> Rows.of(statement.executeQuery("?count"))).getMessage())
        .containsIgnoringCase("recursi");
  }

  @ParameterizedTest
  @EnumSource(names = {"MYSQL", "MARIADB"})
  void aCutConcatenationIsReported(Engine engine) throws SQLException {
    model.reply("SELECT GROUP_CONCAT(name) FROM pupils");
    Statement statement = connect(engine).createStatement();
    statement.execute("SET group_concat_max_len = 10");
    statement.executeQuery("?names");
    assertThat(answer(statement).notices()).extracting(Notice::kind).containsExactly("cut");
  }

  @Test
  void aLostConnectionIsNotRepaired() throws SQLException {
    TestDatabase database = database(Engine.POSTGRESQL, PUPILS);
    Connection connection = connect(database);
    String pid = Rows.of(connection, "SELECT pg_backend_pid()").get(0);
    database.execute("SELECT pg_terminate_backend(" + pid + ", 5000)");

    SQLException lost = assertThrows(SQLException.class, () -> Rows.of(connection, "?names"));
    assertThat(lost.getSQLState()).matches("08...|57P01");
    assertThat(model.calls()).isEmpty();
  }

  private static String failingAt(Engine engine, int id) {
    return engine == Engine.SQLITE
        ? "abs(-9223372036854775807 - (id = " + id + "))"
        : "(SELECT mark FROM marks WHERE p.id = " + id + ")";
  }
}
