package io.nljdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.EnumSource.Mode.EXCLUDE;

import io.nljdbc.fixtures.Engine;
import io.nljdbc.fixtures.Rows;
import io.nljdbc.fixtures.ScriptedModel;
import io.nljdbc.fixtures.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SchemaTest extends ScriptedTest {
  @ParameterizedTest
  @EnumSource
  void thePromptHoldsRulesKeysAndViews(Engine engine) throws SQLException {
    TestDatabase database =
        database(
            engine,
            PUPILS
                + """
                CREATE VIEW best AS SELECT MAX(mark) AS top FROM marks;
                CREATE TABLE seats (x INT, y INT, PRIMARY KEY (y, x));
                CREATE TABLE uses (a INT, b INT, FOREIGN KEY (b, a) REFERENCES seats (y, x));
                """);
    String today = LocalDate.now(ZoneId.systemDefault()).toString().substring(0, 4);

    assertThat(prompt(connect(database)))
        .containsIgnoringCase(engine.name())
        .contains(today, "one SELECT", "two decimal places", "readable labels")
        .containsPattern("TABLE pupils \\(id \\w+ PRIMARY KEY, name \\w+")
        .containsPattern("pupil_id \\w+ REFERENCES pupils\\(id\\)")
        .contains(
            "VIEW best (top", "PRIMARY KEY (y, x)", "FOREIGN KEY (b, a) REFERENCES seats(y, x)")
        .doesNotContain("Иван", "sqlite_", "pg_", "information_schema", "performance_schema");
  }

  @ParameterizedTest
  @EnumSource
  void commentsReachThePrompt(Engine engine) throws SQLException {
    String script =
        switch (engine) {
          case SQLITE -> "CREATE TABLE t ( -- Стоки\n c TEXT DEFAULT '--', -- in cents\n d INT);";
          case POSTGRESQL ->
              """
              CREATE TABLE t (c TEXT, d INT);
              COMMENT ON TABLE t IS 'Стоки';
              COMMENT ON COLUMN t.c IS 'in cents';
              """;
          case MYSQL, MARIADB ->
              "CREATE TABLE t (c TEXT COMMENT 'in cents', d INT) COMMENT 'Стоки';";
        };
    assertThat(prompt(connect(database(engine, script))))
        .containsIgnoringCase("TABLE t /* Стоки */ (c TEXT /* in cents */, d");
  }

  @ParameterizedTest
  @EnumSource
  void namesAreQuotedAsAQueryNeedsThem(Engine engine) throws SQLException {
    String quote = engine == Engine.POSTGRESQL ? "\"" : "`";
    String table = "`order` (`unit price` INT, `{today}` INT, цена INT)".replace("`", quote);
    assertThat(prompt(connect(database(engine, "CREATE TABLE " + table))).replace("int4", "INT"))
        .contains(table);
  }

  @ParameterizedTest
  @EnumSource
  void aChangeIsSeenByTheNextQuestion(Engine engine) throws SQLException {
    TestDatabase database = database(engine, PUPILS);
    Connection connection = connect(database);
    assertThat(prompt(connection)).doesNotContain("town");
    database.execute("ALTER TABLE pupils ADD COLUMN town VARCHAR(9)");
    assertThat(prompt(connection)).contains("town");
    database.execute("ALTER TABLE marks RENAME TO grades");
    assertThat(prompt(connection)).contains("grades").doesNotContain("marks");
  }

  @Test
  void oneBrokenViewHidesNothingElse() throws SQLException {
    String script = PUPILS + "CREATE VIEW broken AS SELECT * FROM marks;\nDROP TABLE marks;";
    assertThat(prompt(connect(database(Engine.SQLITE, script))))
        .contains("pupils")
        .doesNotContain("broken");
  }

  @ParameterizedTest
  @EnumSource
  void tablesOutOfScopeAreNeitherShownNorRead(Engine engine) throws SQLException {
    TestDatabase database = database(engine, PUPILS);
    for (String patterns : List.of("MARKS", " m* , nosuch", "!pup%", "*;!pupils")) {
      Connection connection = connect(database, "nl.tables=" + patterns);
      assertThat(prompt(connection)).contains("marks").doesNotContain("pupils");
      model.reply("SELECT mark FROM marks WHERE pupil_id IN (SELECT id FROM pupils)");
      failure("NL001", () -> Rows.of(connection, "?marks of pupils"));
    }
    failure("NL005", () -> Rows.of(connect(database, "nl.tables=nosuch"), "?names"));
  }

  @ParameterizedTest
  @CsvSource({
    "SQLITE, sqlite_master",
    "MYSQL, information_schema.TABLES",
    "MARIADB, information_schema.TABLES",
    "POSTGRESQL, pg_catalog.pg_class"
  })
  void systemTablesAreOutOfScopeUnlessNamed(Engine engine, String table) throws SQLException {
    TestDatabase database = database(engine, PUPILS);
    model.otherwise(ScriptedModel.completion("SELECT COUNT(*) FROM " + table));
    failure("NL001", () -> Rows.of(connect(database), "?tables"));
    failure("NL001", () -> Rows.of(connect(database, "nl.tables=*.*"), "?tables"));
    assertThat(Rows.of(connect(database, "nl.tables=" + table), "?tables")).hasSize(1);
  }

  @Test
  void otherSchemasAreQualified() throws SQLException {
    TestDatabase database =
        database(
            Engine.POSTGRESQL, PUPILS + "CREATE SCHEMA hr;\nCREATE TABLE hr.pupils (\"Pay\" INT);");
    Connection connection = connect(database);
    assertThat(prompt(connection)).contains("TABLE pupils (", "TABLE hr.pupils (\"Pay\"");
    connection.setSchema("hr");
    assertThat(prompt(connection)).contains("TABLE public.pupils (", "TABLE pupils (\"Pay\"");
    assertThat(prompt(connect(database, "nl.tables=pupils"))).doesNotContain("Pay");
  }

  @ParameterizedTest
  @EnumSource(names = {"MYSQL", "MARIADB"})
  void anotherDatabaseIsOutOfScopeUnlessNamed(Engine engine) throws SQLException {
    TestDatabase database = database(engine, PUPILS);
    String other = database(engine, PUPILS).name();
    model.otherwise(ScriptedModel.completion("SELECT COUNT(*) FROM " + other + ".marks"));
    failure("NL001", () -> Rows.of(connectAsOwner(database), "?marks"));
    assertThat(Rows.of(connectAsOwner(database, "nl.tables=*," + other + ".marks"), "?marks"))
        .containsExactly("3");
  }

  @ParameterizedTest
  @EnumSource(names = "SQLITE", mode = EXCLUDE)
  void aStoredFunctionRunsOnlyIfAllowed(Engine engine) throws SQLException {
    String body = engine == Engine.POSTGRESQL ? "RETURN 7" : "DETERMINISTIC RETURN 7";
    TestDatabase database =
        database(engine, PUPILS + "CREATE FUNCTION seven() RETURNS INT " + body);
    model.otherwise(ScriptedModel.completion("SELECT seven()"));
    failure("NL001", () -> Rows.of(connectAsOwner(database), "?seven"));
    assertThat(Rows.of(connectAsOwner(database, "nl.functions=SEVEN"), "?seven"))
        .containsExactly("7");
  }

  @Test
  void aHugeSchemaIsRefusedUntilItIsNarrowed() throws SQLException {
    String tables =
        IntStream.range(0, 2_001)
            .mapToObj("CREATE TABLE t%d (a INT);\n"::formatted)
            .collect(Collectors.joining());
    TestDatabase database = database(Engine.SQLITE, "BEGIN;\n" + tables + "COMMIT;");
    assertThat(failure("NL005", () -> Rows.of(connect(database), "?anything")).getMessage())
        .contains("nl.tables");
    assertThat(prompt(connect(database, "nl.tables=t7"))).contains("t7");
  }

  private String prompt(Connection connection) throws SQLException {
    model.reply("SELECT 1");
    Rows.of(connection, "?question " + model.calls().size());
    return model.calls().get(model.calls().size() - 1).prompt();
  }
}
