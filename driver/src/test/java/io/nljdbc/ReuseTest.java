package io.nljdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.nljdbc.fixtures.Engine;
import io.nljdbc.fixtures.Rows;
import io.nljdbc.fixtures.ScriptedModel;
import io.nljdbc.fixtures.TestDatabase;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ReuseTest extends ScriptedTest {
  @ParameterizedTest
  @EnumSource
  void whatWasPreviewedIsWhatRuns(Engine engine) throws SQLException {
    model.reply("SELECT nmae FROM pupils", NAMES, "SELECT 'afresh'");
    Connection connection = connect(engine, "nl.cache=false");
    ResultSet preview = connection.prepareStatement("??names").executeQuery();

    assertThat(preview.getMetaData().getColumnLabel(1)).isEqualTo("sql");
    assertThat(preview.next()).isTrue();
    assertThat(preview.getObject("sql", String.class)).isEqualTo(NAMES);
    assertThat(preview.next()).isFalse();
    assertThat(Rows.of(connection, "?names")).isEqualTo(ALL_NAMES);
    assertThat(Rows.of(connection, "?names")).containsExactly("afresh");
  }

  @ParameterizedTest
  @EnumSource
  void aPreviewDoesNotRunAndIsNeverReplacedByARepair(Engine engine) throws SQLException {
    String failsWhenRun =
        engine == Engine.SQLITE
            ? "SELECT json(name) FROM pupils"
            : "SELECT (SELECT mark FROM marks) FROM pupils";
    model.reply(failsWhenRun, NAMES);
    Connection connection = connect(engine);

    assertThat(connection.nativeSQL("?names")).isEqualTo(failsWhenRun);
    assertThat(failure("NL002", () -> Rows.of(connection, "?names")).getMessage())
        .contains(failsWhenRun);
    assertThat(model.calls()).hasSize(1);
  }

  @Test
  void aQuestionIsTranslatedOnceForAllConnections() throws SQLException {
    TestDatabase database = database(Engine.SQLITE, PUPILS);
    model.reply("SELECT nmae FROM pupils", NAMES);
    Rows.of(connect(database), "?names");
    database.execute("DELETE FROM pupils WHERE id = 3");
    Statement statement = connect(database).createStatement();

    assertThat(Rows.of(statement.executeQuery("? names;"))).containsExactly("Иван", "Мария");
    assertThat(answer(statement).cached()).isTrue();
    assertThat(answer(statement).notices()).extracting(Notice::kind).containsExactly("repair");
  }

  @Test
  void nothingIsSharedAcrossDatabasesAccountsScopesOrModels() throws SQLException {
    TestDatabase database = database(Engine.POSTGRESQL, PUPILS);
    model.otherwise(ScriptedModel.completion(NAMES));
    List<Connection> connections =
        List.of(
            connect(database),
            connectAsOwner(database),
            connect(Engine.POSTGRESQL),
            connect(database, "nl.tables=pupils"),
            connect(database, "nl.model=other"),
            connect(database, "nl.share=rows"));
    for (Connection connection : connections) {
      Rows.of(connection, "?names");
    }
    assertThat(model.calls()).hasSameSizeAs(connections);
  }

  @Test
  void simultaneousQuestionsMakeOneCall() throws Exception {
    TestDatabase database = database(Engine.SQLITE, PUPILS);
    model.then(
        (call, exchange) -> {
          Thread.sleep(300);
          ScriptedModel.completion(NAMES).respond(call, exchange);
        });
    List<FutureTask<List<String>>> askers = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      Connection connection = connect(database);
      askers.add(inBackground(() -> Rows.of(connection, "?names")));
    }
    for (FutureTask<List<String>> asker : askers) {
      assertThat(asker.get()).isEqualTo(ALL_NAMES);
    }
    assertThat(model.calls()).hasSize(1);
  }

  @Test
  void sqlThatStopsWorkingIsReplaced() throws SQLException {
    TestDatabase database =
        database(Engine.SQLITE, "CREATE TABLE t (a TEXT);\nINSERT INTO t VALUES ('1');");
    Connection connection = connect(database);
    model.reply("SELECT json(a) FROM t", "SELECT a FROM t");
    assertThat(Rows.of(connection, "?a")).containsExactly("1");
    database.execute("UPDATE t SET a = 'x'");
    assertThat(Rows.of(connection, "?a")).containsExactly("x");
    assertThat(Rows.of(connection, "?a")).containsExactly("x");
  }

  @Test
  void popularQuestionsDoNotPushOutNewOnes() throws SQLException {
    model.otherwise(ScriptedModel.completion(NAMES));
    Connection connection = connect(Engine.SQLITE, "nl.review=false");
    for (int i = 0; i < 3_000; i++) {
      Rows.of(connection, "?popular " + i % 1_000);
    }
    for (int i = 0; i < 200; i++) {
      Rows.of(connection, "?new " + i % 100);
    }
    assertThat(model.calls()).hasSize(1_100);
  }
}
