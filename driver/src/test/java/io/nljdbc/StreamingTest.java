package io.nljdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.nljdbc.fixtures.Engine;
import io.nljdbc.fixtures.TestDatabase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class StreamingTest extends ScriptedTest {
  @ParameterizedTest
  @EnumSource
  @Timeout(300)
  void tenMillionRowsPassThroughASmallHeap(Engine engine, @TempDir Path folder) throws Exception {
    String values =
        IntStream.range(0, 1000).mapToObj("(%d)"::formatted).collect(Collectors.joining(","));
    TestDatabase database =
        database(engine, "CREATE TABLE n (v INT);\nINSERT INTO n VALUES " + values);
    model.reply("SELECT a.v FROM n a, n b, n c WHERE c.v < 10");
    Path output = folder.resolve("output");

    Process reader =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx64m",
                "-cp",
                System.getProperty("java.class.path"),
                Reader.class.getName(),
                database.nlUrl(),
                database.reader().getProperty("user", ""),
                database.reader().getProperty("password", ""),
                model.endpoint())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    keep((AutoCloseable) reader::destroyForcibly);
    reader.waitFor();

    assertThat(Files.readString(output)).contains("10000000 rows");
  }

  /** The program whose heap is small. */
  public static final class Reader {
    private Reader() {}

    public static void main(String[] arguments) throws SQLException {
      Properties properties = new Properties();
      properties.putAll(
          Map.of("user", arguments[1], "password", arguments[2], "nl.endpoint", arguments[3]));
      try (Connection connection = DriverManager.getConnection(arguments[0], properties);
          Statement statement = connection.createStatement()) {
        statement.setFetchSize(10_000);
        ResultSet rows = statement.executeQuery("?everything");
        long count = 0;
        while (rows.next()) {
          count++;
        }
        System.out.println(count + " rows");
      }
    }
  }
}
