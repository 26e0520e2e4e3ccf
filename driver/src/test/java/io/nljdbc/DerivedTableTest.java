package io.nljdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nljdbc.fixtures.Engine;
import io.nljdbc.fixtures.Rows;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class DerivedTableTest extends ScriptedTest {
  private static final String ALL = "SELECT id, name FROM pupils";

  @ParameterizedTest
  @EnumSource
  void anAnswerIsFilteredJoinedAndCounted(Engine engine) throws SQLException {
    model.reply(ALL + " -- everyone;\n;");
    Connection connection = connect(engine);
    assertThat(
            Rows.of(
                connection, "SELECT name FROM nl('the pupils'' names') WHERE id > 1 ORDER BY id"))
        .containsExactly("Мария", "Anna");
    assertThat(Rows.of(connection, "select count(*) from NL ( '?the pupils'' names' );"))
        .containsExactly("3");
    assertThat(
            Rows.of(
                connection,
                """
                SELECT p.name, mark FROM nl('the pupils'' names') AS p -- nl('no')
                LEFT JOIN marks ON pupil_id = p.id WHERE p.id > 1 ORDER BY p.id"""))
        .containsExactly("Мария|4", "Anna|null");
    assertThat(
            Rows.of(
                connection,
                "SELECT mark FROM marks WHERE pupil_id IN (SELECT max(id) - 1 FROM nl('the pupils'' names'))"))
        .containsExactly("4");
    assertThat(model.calls()).hasSize(1);
    assertThat(model.calls().get(0).lastMessage()).isEqualTo("the pupils' names");
  }

  @ParameterizedTest
  @EnumSource
  void questionsAreBoundBesideOtherParameters(Engine engine) throws SQLException {
    model.reply(ALL + " WHERE name <> 'who?'", "SELECT pupil_id, mark FROM marks");
    PreparedStatement statement =
        connect(engine)
            .prepareStatement(
                "SELECT name, mark + ?, '?' FROM nl(?) p JOIN nl(?) ON pupil_id=p.id WHERE mark>=? ORDER BY mark");
    assertThat(statement.getParameterMetaData().getParameterCount()).isEqualTo(4);
    statement.setInt(1, 10);
    statement.setString(2, "pupils?");
    statement.setObject(3, "marks'); DELETE FROM marks; --");
    failure("NL005", statement::executeQuery);
    assertThat(model.calls()).isEmpty();

    statement.setInt(4, 5);
    assertThat(Rows.of(statement.executeQuery())).containsExactly("Иван|15|?", "Иван|16|?");
    assertThat(answer(statement).attempts()).hasSize(2);
    assertThat(answer(statement).sql()).contains(ALL).doesNotContain("DELETE");
    statement.setInt(4, 6);
    assertThat(Rows.of(statement.executeQuery())).containsExactly("Иван|16|?");
    assertThat(model.calls()).hasSize(2);

    failure("NL005", () -> statement.setInt(5, 0));
    failure("NL005", statement::executeUpdate);
    statement.clearParameters();
    failure("NL005", statement::executeQuery);
  }

  @ParameterizedTest
  @EnumSource
  void anAliasIsAddedOnlyWhereItIsMissingAndFree(Engine engine) throws SQLException {
    model.reply(ALL);
    Connection connection = connect(engine);
    String join = engine == Engine.MYSQL ? "STRAIGHT_JOIN" : "CROSS JOIN";
    for (String tables :
        List.of(
            "nl('names'), nl('names') nl WHERE nl.id = 1",
            "pupils AS nl2, nl('names') JOIN nl('names') b ON nl.id = b.id WHERE nl2.id = 1",
            "nl('names') nl2, nl('names') WHERE nl2.id = 1",
            "(nl('names')) SPARK_GEN_SUBQ_0",
            "(nl('names')) WHERE nl.id > 0",
            "nl('names') " + join + " pupils p WHERE p.id = nl.id")) {
      assertThat(Rows.of(connection, "SELECT count(*) FROM " + tables)).containsExactly("3");
    }
  }

  @Test
  void theModelsJsonOperatorIsNoParameter() throws SQLException {
    model.reply(ALL + " WHERE '{\"Anna\": \"?\"}'::jsonb ? name");
    Connection connection = connect(Engine.POSTGRESQL);
    PreparedStatement statement =
        connection.prepareStatement(
            "SELECT name FROM nl(?) WHERE '[\"a\"]'::jsonb ?? 'a' AND id > ?");
    statement.setString(1, "names");
    statement.setInt(2, 0);
    assertThat(Rows.of(statement.executeQuery())).containsExactly("Anna");
    assertThat(Rows.of(connection, "SELECT id FROM nl('names')")).containsExactly("3");
  }

  @ParameterizedTest
  @EnumSource
  void aBareCallKeepsTheOrderAndCanPreview(Engine engine) throws SQLException {
    model.reply(NAMES + " DESC");
    Connection connection = connect(engine);
    assertThat(Rows.of(connection, "SELECT * FROM nl('??names')")).containsExactly(NAMES + " DESC");
    assertThat(Rows.of(connection, "SELECT * FROM nl('names') t"))
        .containsExactly("Anna", "Мария", "Иван");
    assertThat(connection.nativeSQL("SELECT name FROM nl('names')"))
        .isEqualTo("SELECT name FROM (" + NAMES + " DESC) nl");
  }

  @ParameterizedTest
  @EnumSource
  void namesOfWithQueriesDoNotClash(Engine engine) throws SQLException {
    model.reply("WITH t AS (" + ALL + ") SELECT * FROM t");
    Connection connection = connect(engine);
    assertThat(
            Rows.of(
                connection,
                """
                WITH pupils AS (SELECT 1 AS id, 'fake' AS name), t AS (SELECT 2 AS id)
                SELECT a.name, pupils.name FROM nl('names') a, pupils JOIN t x ON 1 = 1 WHERE a.id = x.id"""))
        .containsExactly("Мария|fake");
    assertThat(
            Rows.of(
                connection,
                "WITH pupils AS (SELECT * FROM nl('names')) SELECT count(*) FROM pupils"))
        .containsExactly("3");
  }

  @ParameterizedTest
  @EnumSource
  void repeatedAndLongLabelsMakeATable(Engine engine) throws SQLException {
    model.reply(
        "WITH m AS (SELECT 2 AS id) SELECT * FROM pupils a JOIN pupils b ON b.id = a.id + 1 JOIN m ON m.id = a.id",
        "SELECT CASE WHEN count(*) > 100 THEN 'a great many pupils' ELSE 'only a few pupils' END FROM pupils");
    Connection connection = connect(engine);
    assertThat(Rows.of(connection, "SELECT name, name_2, id_3 FROM nl('pairs')"))
        .containsExactly("Мария|Anna|2");
    assertThat(Rows.of(connection, "SELECT * FROM nl('size') WHERE 1 = 1"))
        .containsExactly("only a few pupils");
  }

  @ParameterizedTest
  @EnumSource
  void theCallersErrorIsNeverRepaired(Engine engine) throws SQLException {
    model.reply(ALL);
    Connection connection = connect(engine);
    assertThatThrownBy(() -> Rows.of(connection, "SELECT nmae FROM nl('names')"))
        .isInstanceOf(SQLException.class)
        .isNotInstanceOf(NlException.class)
        .hasMessageContainingAll("nmae", ALL);
    assertThat(Rows.of(connection, "SELECT name FROM nl('names') ORDER BY id"))
        .isEqualTo(ALL_NAMES);
    assertThat(model.calls()).hasSize(1);
  }

  @ParameterizedTest
  @EnumSource
  void theModelsErrorIsRepairedWithoutTheCallersSql(Engine engine) throws SQLException {
    String failsWhenRun =
        engine == Engine.SQLITE
            ? "SELECT id, json(name) AS name FROM pupils"
            : "SELECT id, (SELECT name FROM pupils) AS name FROM pupils";
    model.reply("SELECT id, mark FROM pupils", failsWhenRun, ALL);
    Connection connection = connect(engine, "nl.retries=2");
    assertThat(
            Rows.of(
                connection,
                "SELECT (SELECT name FROM nl('names') WHERE id = 2 AND name <> 'private') FROM marks WHERE mark = 4"))
        .containsExactly("Мария");
    assertThat(model.calls()).hasSize(3).noneMatch(call -> call.prompt().contains("private"));
  }

  @Test
  void theScopeBindsTheModelAndNotTheCaller() throws SQLException {
    model.reply(ALL, "SELECT * FROM marks");
    Connection connection = connect(Engine.SQLITE, "nl.tables=pupils");
    assertThat(Rows.of(connection, "SELECT count(*) FROM marks, nl('names')")).containsExactly("9");
    failure("NL001", () -> Rows.of(connection, "SELECT count(*) FROM nl('marks')"));
  }

  @ParameterizedTest
  @EnumSource
  void nlInTextOrInAnotherPlaceIsPlainSql(Engine engine) throws SQLException {
    Connection connection = connect(engine);
    assertThat(Rows.of(connection, "SELECT 'FROM nl(''x'')' /* FROM nl('y') */ -- FROM (?z) a"))
        .containsExactly("FROM nl('x')");
    assertThat(Rows.of(connection, "SELECT 'FROM (?what) z_q'"))
        .containsExactly("FROM (?what) z_q");
    assertThat(Rows.of(connection, "WITH nl(a) AS (SELECT 1) SELECT a FROM nl"))
        .containsExactly("1");
    if (engine != Engine.SQLITE) {
      PreparedStatement statement = connection.prepareStatement("SELECT substring('abc' FROM (?))");
      statement.setInt(1, 2);
      assertThat(Rows.of(statement.executeQuery())).containsExactly("bc");
    }
    assertThat(model.calls()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          NL005 | SELECT * FROM nl(How many pupils)
          NL005 | SELECT * FROM nl('the pupils' names')
          NL005 | SELECT * FROM nl('names'
          NL005 | SELECT * FROM nl('a', 'b')
          NL005 | SELECT * FROM nl('a' || 'b')
          NL005 | SELECT * FROM nl()
          NL005 | SELECT * FROM nl(' ')
          NL005 | SELECT * FROM nl(?)
          NL005 | SELECT * FROM nl('names') WHERE id = ?1
          NL005 | SELECT * FROM nl('names') WHERE name = 'open
          NL005 | SELECT count(*) FROM nl('??names')
          NL005 | SELECT * FROM nl('names'); DELETE FROM marks
          NL005 | SELECT * FROM (?names
          NL001 | INSERT INTO marks SELECT * FROM nl('marks')
          NL001 | CREATE TABLE copy AS SELECT * FROM nl('marks')
          NL001 | DELETE FROM marks WHERE pupil_id IN (SELECT id FROM nl('names'))
          NL001 | SELECT * FROM nl('names') FOR UPDATE
          """)
  void aFaultyQueryReachesNeitherModelNorDatabase(String state, String text) throws SQLException {
    Connection connection = connectAsOwner(database(Engine.SQLITE, PUPILS));
    failure(state, () -> connection.createStatement().execute(text));
    failure(state, () -> connection.prepareStatement(text).execute());
    assertThat(model.calls()).isEmpty();
  }
}
