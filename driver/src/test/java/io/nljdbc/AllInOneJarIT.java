package io.nljdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nljdbc.fixtures.Engine;
import io.nljdbc.fixtures.Rows;
import io.nljdbc.fixtures.ScriptedModel;
import io.nljdbc.fixtures.TestDatabase;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The one file that a JDBC tool is given. */
class AllInOneJarIT {
  private static final File FILE = new File("target/nl-jdbc-all.jar");
  private static final String VERSION = System.getProperty("project.version");

  @AutoClose private static JarFile jar;
  @AutoClose private static URLClassLoader isolated;

  @BeforeAll
  static void open() throws IOException {
    jar = new JarFile(FILE);
    isolated =
        new URLClassLoader(new URL[] {FILE.toURI().toURL()}, ClassLoader.getPlatformClassLoader());
  }

  @Test
  void holdsNothingThatCouldClashWithTheHostsLibraries() {
    assertThat(names())
        .noneMatch(name -> name.endsWith("module-info.class"))
        .map(name -> name.replaceFirst("^META-INF/versions/\\d+/", ""))
        .filteredOn(name -> !name.startsWith("META-INF/"))
        .filteredOn(name -> !name.matches("(io/nljdbc|org/sqlite|org/postgresql|de/kherud)/.*"))
        .containsExactly("sqlite-jdbc.properties");
    assertThat(names())
        .filteredOn(name -> name.startsWith("META-INF/services/"))
        .allMatch(name -> name.contains("/io.nljdbc.") || name.endsWith("/java.sql.Driver"));
  }

  @Test
  void keepsNativeCodeWhereItIsLookedFor() {
    assertThat(names())
        .contains(
            "org/sqlite/core/NativeDB.class",
            "org/sqlite/native/Linux/x86_64/libsqlitejdbc.so",
            "de/kherud/llama/LlamaModel.class",
            "de/kherud/llama/Linux/x86_64/libjllama.so");
  }

  @Test
  void registersItsThreeDrivers() throws IOException {
    assertThat(text("META-INF/services/java.sql.Driver").lines())
        .containsExactlyInAnyOrder(
            "io.nljdbc.NlDriver", "org.sqlite.JDBC", "org.postgresql.Driver");
  }

  @Test
  void bothJarsStateTheirVersion() throws IOException {
    assertThat(jar.isMultiRelease()).isTrue();
    try (JarFile thin = new JarFile("target/nl-jdbc-" + VERSION + ".jar")) {
      assertThat(thin.stream()).noneMatch(entry -> entry.getName().contains("/shaded/"));
      for (JarFile each : List.of(thin, jar)) {
        assertThat(each.getManifest().getMainAttributes().getValue("Implementation-Version"))
            .isEqualTo(VERSION);
      }
    }
  }

  @Test
  void carriesTheLicences() throws IOException {
    assertThat(text("META-INF/LICENSE"))
        .containsSubsequence("Apache License", "PostgreSQL Global Development Group");
    assertThat(text("META-INF/NOTICE")).contains("Jackson", "FastDoubleParser");
    assertThat(text("META-INF/THIRD-PARTY.txt")).contains("JSqlParser", "Caffeine", "llama.cpp");
    assertThat(names())
        .contains(
            "META-INF/FastDoubleParser-LICENSE",
            "META-INF/maven/org.xerial/sqlite-jdbc/LICENSE.zentus")
        .anyMatch(name -> name.startsWith("META-INF/licenses/com.ongres.scram/"));
  }

  @ParameterizedTest
  @EnumSource(names = {"SQLITE", "POSTGRESQL"})
  void answersAndRefusesWithNoOtherJar(Engine engine) throws Exception {
    Driver driver =
        (Driver) isolated.loadClass("io.nljdbc.NlDriver").getConstructor().newInstance();
    Thread thread = Thread.currentThread();
    ClassLoader ofTests = thread.getContextClassLoader();
    try (TestDatabase school = TestDatabase.school(engine);
        ScriptedModel model = new ScriptedModel()) {
      model.reply("SELECT name FROM subjects WHERE id = 1", "DELETE FROM marks");
      Properties properties = school.reader();
      properties.setProperty("nl.endpoint", model.endpoint());
      // Or the drivers of the test class path would stand in for missing ones.
      thread.setContextClassLoader(ClassLoader.getPlatformClassLoader());
      try (Connection connection = driver.connect(school.nlUrl(), properties)) {
        assertThat(Rows.of(connection, "?Кой е първият предмет?")).containsExactly("Математика");
        assertThatThrownBy(() -> Rows.of(connection, "?Remove the marks"))
            .isInstanceOfSatisfying(
                SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("NL001"));
      } finally {
        thread.setContextClassLoader(ofTests);
      }
    }
  }

  private static List<String> names() {
    return jar.stream().filter(entry -> !entry.isDirectory()).map(JarEntry::getName).toList();
  }

  private static String text(String name) throws IOException {
    return new String(jar.getInputStream(jar.getEntry(name)).readAllBytes(), UTF_8);
  }
}
