package io.nljdbc;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.nljdbc.fixtures.Engine;
import io.nljdbc.fixtures.Rows;
import io.nljdbc.fixtures.ScriptedModel;
import io.nljdbc.fixtures.TestDatabase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogTest extends ScriptedTest {
  @TempDir Path folder;

  @Test
  void recordsEachQuestionAndNoSecret() throws Exception {
    Connection connection = connect(Engine.MYSQL, "nl.log=" + file(), "nl.apiKey=key-secret");
    model.reply("SELECT nmae FROM pupils", NAMES, "DROP TABLE marks");
    Rows.of(connection, "??имената,\n\"всички\"");
    Rows.of(connection, "?имената,\n\"всички\"");
    Rows.of(connection, "SELECT 1");
    failure("NL001", () -> Rows.of(connection, "?drop"));

    List<JsonNode> lines = lines();
    assertThat(lines)
        .extracting(l -> l.get("outcome").asText())
        .containsExactly("previewed", "answered", "failed");
    JsonNode first = lines.get(0);
    assertThat(first.get("version").asInt()).isEqualTo(1);
    assertThat(first.get("question").asText()).isEqualTo("имената,\n\"всички\"");
    assertThat(first.get("sql").asText()).isEqualTo(NAMES);
    assertThat(first.at("/attempts/0/error").asText()).contains("nmae");
    assertThat(first.at("/tokens/prompt").asInt()).isEqualTo(200);
    assertThat(first.at("/millis/total").isIntegralNumber()).isTrue();
    assertThat(lines.get(2).get("sqlState").asText()).isEqualTo("NL001");
    assertThat(lines.get(2).at("/attempts/0/sql").asText()).isEqualTo("DROP TABLE marks");
    assertThat(Files.readString(file())).doesNotContain("-secret", "CREATE TABLE", "Иван");
  }

  @Test
  void longLinesStayWholeUnderConcurrentWriters() throws Exception {
    TestDatabase database = database(Engine.SQLITE, PUPILS);
    String reply = "<think>" + "Мисля. ".repeat(5_000) + "</think>" + NAMES;
    model.otherwise(ScriptedModel.completion(reply));
    List<FutureTask<Boolean>> writers = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      Connection connection =
          connect(database, "nl.log=" + file(), "nl.logPrompts=true", "nl.cache=false");
      writers.add(
          inBackground(
              () -> {
                for (int n = 0; n < 10; n++) {
                  Rows.of(connection, "?names");
                }
                return true;
              }));
    }
    for (FutureTask<Boolean> writer : writers) {
      writer.get();
    }
    assertThat(lines())
        .hasSize(80)
        .allMatch(line -> line.at("/exchanges/0/reply").asText().equals(reply))
        .allMatch(line -> line.at("/exchanges/0/system").asText().contains("CREATE TABLE pupils"));
  }

  @Test
  void aQuestionThatCannotBeRecordedIsNotAsked() throws SQLException {
    Connection connection = connect(Engine.SQLITE, "nl.log=" + folder.resolve("no/log"));
    assertThat(failure("NL005", () -> Rows.of(connection, "?names")).getMessage())
        .contains("nl.log");
    assertThat(model.calls()).isEmpty();
  }

  private Path file() {
    return folder.resolve("questions.jsonl");
  }

  private List<JsonNode> lines() throws Exception {
    List<JsonNode> lines = new ArrayList<>();
    for (String line : Files.readAllLines(file())) {
      lines.add(new ObjectMapper().readTree(line));
    }
    return lines;
  }
}
