package io.nljdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import io.nljdbc.fixtures.Engine;
import io.nljdbc.fixtures.Rows;
import io.nljdbc.fixtures.TestDatabase;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.namedparam.NamedParameterJdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;
import sqlline.SqlLine;

/** The real libraries and tools, each with a question that has all that they might mangle. */
class ClientsTest extends ScriptedTest {
  private static final String QUESTION = "Кои pupils' marks are above 5; by class: at 10:30?";
  private static final String ALL = "SELECT id, name FROM pupils ORDER BY id";

  public record Pupil(int id, String name) {}

  @ParameterizedTest
  @EnumSource
  void springOnHikari(Engine engine) throws SQLException {
    model.reply(ALL);
    HikariDataSource pool = keep(new HikariDataSource());
    pool.setDataSource(source(database(engine, PUPILS)));
    JdbcClient client = JdbcClient.create(pool);

    assertThat(client.sql("?" + QUESTION).query(Pupil.class).list())
        .containsExactly(new Pupil(1, "Иван"), new Pupil(2, "Мария"), new Pupil(3, "Anna"));
    assertThat(
            client
                .sql("SELECT name FROM nl(?) WHERE id = ?")
                .params(QUESTION, 2)
                .query(String.class)
                .single())
        .isEqualTo("Мария");
    assertThat(
            new NamedParameterJdbcTemplate(pool)
                .queryForList(
                    "SELECT name FROM nl(:q) WHERE id IN (:ids) ORDER BY id",
                    Map.of("q", QUESTION, "ids", List.of(1, 3)),
                    String.class))
        .containsExactly("Иван", "Anna");
    assertThat(
            client
                .sql("SELECT count(*) FROM nl(:q) WHERE name = coalesce(:name, name)")
                .param("q", QUESTION)
                .param("name", null)
                .query(Integer.class)
                .single())
        .isEqualTo(3);
    assertAskedOnce();
  }

  @Test
  void aTemplateThatThrowsOnWarningsNeedsThemOff() throws SQLException {
    model.reply(NAMES);
    NlDataSource source = source(database(Engine.SQLITE, PUPILS));
    JdbcTemplate strict = new JdbcTemplate(source);
    strict.setIgnoreWarnings(false);
    assertThatThrownBy(() -> strict.queryForList("?names", String.class))
        .rootCause()
        .hasMessage(NAMES);
    source.setProperty("nl.warnings", "false");
    assertThat(strict.queryForList("?names", String.class)).isEqualTo(ALL_NAMES);
  }

  @Test
  void hikariBuildsTheDataSourceFromItsProperties() throws SQLException {
    model.reply(NAMES);
    TestDatabase database = database(Engine.MYSQL, PUPILS);
    HikariDataSource pool = keep(new HikariDataSource());
    pool.setDataSourceClassName(NlDataSource.class.getName());
    pool.addDataSourceProperty("url", database.url() + "?nl.endpoint=" + model.endpoint());
    pool.setUsername(database.reader().getProperty("user"));
    pool.setPassword(database.reader().getProperty("password"));
    assertThat(Rows.of(keep(pool.getConnection()), "?names")).isEqualTo(ALL_NAMES);
    failure("NL005", () -> new NlDataSource().getConnection());
  }

  @ParameterizedTest
  @EnumSource
  void jdbi(Engine engine) throws SQLException {
    model.reply(ALL);
    Jdbi jdbi = Jdbi.create(source(database(engine, PUPILS)));
    List<String> names =
        jdbi.inTransaction(
            handle ->
                handle
                    .createQuery("SELECT name FROM nl(:q) WHERE id > :id ORDER BY id")
                    .bind("q", QUESTION)
                    .bind("id", 1)
                    .mapTo(String.class)
                    .list());
    assertThat(names).containsExactly("Мария", "Anna");
    assertAskedOnce();
  }

  @Test
  void sqlLine(@TempDir Path folder) throws Exception {
    model.reply(ALL, "SELECT count(*) AS total FROM marks");
    Path script = folder.resolve("script.sql");
    Files.writeString(
        script,
        "SELECT * FROM nl('The pupils'' names; all of them');\n?How many marks are there;\n");
    String url = database(Engine.SQLITE, PUPILS).nlUrl() + "?nl.endpoint=" + model.endpoint();
    ByteArrayOutputStream screen = new ByteArrayOutputStream();
    SqlLine sqlLine = new SqlLine();
    sqlLine.setOutputStream(screen);
    sqlLine.setErrorStream(screen);

    String[] arguments = {
      "-u",
      url,
      "-n",
      "",
      "-p",
      "",
      "--outputformat=csv",
      "--historyFile=" + folder.resolve("history"),
      "--run=" + script
    };
    SqlLine.Status status = sqlLine.begin(arguments, InputStream.nullInputStream(), false);

    assertThat(status).as(screen.toString(UTF_8)).isEqualTo(SqlLine.Status.OK);
    assertThat(screen.toString(UTF_8))
        .contains("'3','Anna'", ALL)
        .containsSubsequence("'total'", "'3'");
    assertThat(model.calls())
        .extracting(call -> call.lastMessage())
        .containsExactly("The pupils' names; all of them", "How many marks are there");
  }

  private NlDataSource source(TestDatabase database) {
    NlDataSource source = new NlDataSource(database.nlUrl());
    source.setProperties(database.reader());
    source.setProperty("nl.endpoint", model.endpoint());
    return source;
  }

  private void assertAskedOnce() {
    assertThat(model.calls()).extracting(call -> call.lastMessage()).containsExactly(QUESTION);
  }
}
