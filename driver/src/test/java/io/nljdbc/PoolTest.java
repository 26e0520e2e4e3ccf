package io.nljdbc;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import io.nljdbc.fixtures.Engine;
import io.nljdbc.fixtures.Rows;
import io.nljdbc.fixtures.ScriptedModel;
import io.nljdbc.fixtures.TestDatabase;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class PoolTest extends ScriptedTest {
  private static final int QUESTIONS = 10_000;
  private static final int POOL_SIZE = 16;

  /** What the model does with question number n, and the SQLState that must come of it. */
  private enum Fault {
    REPAIRED(null),
    BUSY_ONCE(null),
    WRITE("NL001"),
    BROKEN("NL002"),
    DECLINED("NL003"),
    CUT("NL004"),
    NO_CREDIT("NL004"),
    NONE(null);

    final String sqlState;

    Fault(String sqlState) {
      this.sqlState = sqlState;
    }

    static Fault of(int n) {
      return values()[Math.min(n % 50, values().length - 1)];
    }
  }

  private final Set<Integer> seen = ConcurrentHashMap.newKeySet();

  @Test
  @Timeout(400)
  void manyThreadsGetTheirOwnAnswersThroughModelFaults() throws Exception {
    TestDatabase database = database(Engine.POSTGRESQL, PUPILS);
    model.otherwise(this::respond);
    HikariConfig config = new HikariConfig();
    config.setJdbcUrl(database.nlUrl());
    config.setDataSourceProperties(database.reader());
    config.addDataSourceProperty("nl.endpoint", model.endpoint());
    config.setMaximumPoolSize(POOL_SIZE);
    config.setConnectionTimeout(120_000);
    HikariDataSource pool = keep(new HikariDataSource(config));
    await(() -> backends(database).size() == POOL_SIZE);
    List<String> backends = backends(database);

    AtomicInteger next = new AtomicInteger();
    Callable<Boolean> asker =
        () -> {
          for (int n = next.getAndIncrement(); n < QUESTIONS; n = next.getAndIncrement()) {
            ask(pool, n);
          }
          return true;
        };
    for (FutureTask<Boolean> task : Stream.generate(() -> inBackground(asker)).limit(64).toList()) {
      task.get();
    }

    assertThat(seen).hasSize(QUESTIONS);
    assertThat(backends(database)).as("the same connections, all idle").isEqualTo(backends);
    await(
        () ->
            Thread.getAllStackTraces().keySet().stream()
                .noneMatch(t -> t.getName().equals("nl-jdbc-worker")));
  }

  private static void ask(HikariDataSource pool, int n) throws SQLException {
    try (Connection connection = pool.getConnection();
        Statement statement = connection.createStatement()) {
      statement.setFetchSize(n % 3);
      String sqlState = Fault.of(n).sqlState;
      if (sqlState == null) {
        assertThat(Rows.of(statement.executeQuery("?" + n)))
            .containsExactly("" + n, "" + n, "" + n);
        assertThat(answer(statement).question()).isEqualTo("" + n);
      } else {
        failure(sqlState, () -> statement.executeQuery("?" + n));
      }
    }
  }

  private void respond(ScriptedModel.Call call, HttpExchange exchange)
      throws IOException, InterruptedException {
    int n = Integer.parseInt(call.messages().get(1));
    boolean first = seen.add(n);
    ScriptedModel.Step right = ScriptedModel.completion("SELECT " + n + " FROM pupils");
    ScriptedModel.Step broken = ScriptedModel.completion("SELECT nosuch FROM pupils");
    exchange.getResponseHeaders().set("Retry-After", "0");
    ScriptedModel.Step step =
        switch (Fault.of(n)) {
          case REPAIRED -> first ? broken : right;
          case BUSY_ONCE -> first ? ScriptedModel.json(503, "{}") : right;
          case WRITE -> ScriptedModel.completion("DELETE FROM marks");
          case BROKEN -> broken;
          case DECLINED -> ScriptedModel.completion("CANNOT_ANSWER: no");
          case CUT ->
              ScriptedModel.json(
                  200,
                  "{\"choices\":[{\"message\":{\"content\":\"SELECT 1\"},\"finish_reason\":\"length\"}]}");
          case NO_CREDIT -> ScriptedModel.json(402, "{}");
          case NONE -> right;
        };
    step.respond(call, exchange);
  }

  private static List<String> backends(TestDatabase database) throws SQLException {
    try (Connection owner = database.connect()) {
      return Rows.of(
          owner,
          "SELECT pid FROM pg_stat_activity WHERE state = 'idle' AND usename = '%s' ORDER BY pid"
              .formatted(database.name()));
    }
  }
}
