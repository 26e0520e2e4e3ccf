package io.nljdbc.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.nljdbc.fixtures.ScriptedModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs a copy of {@code ./nl}, with a stand-in for Maven that hands it this test's classes. */
@DisabledOnOs(OS.WINDOWS)
class ScriptTest {
  private static final String MAVEN =
      """
      echo build | tee -a "$BUILDS"
      sleep 1
      printf %s "$(pwd -P)/cli/target/.:$TEST_CLASSPATH" >cli/target/nl.classpath.new
      """;

  @TempDir private Path home;
  private Path project;

  @BeforeEach
  void copyTheScript() throws IOException {
    project = home.resolve("the project");
    for (String folder : List.of("driver/src", "cli/src", "src-test-fixtures/src/main/resources")) {
      Files.createDirectories(project.resolve(folder));
    }
    for (String pom : List.of("pom.xml", "driver/pom.xml", "cli/pom.xml")) {
      Files.createFile(project.resolve(pom));
    }
    Files.copy(Path.of("../nl"), project.resolve("nl"));
    Files.createDirectory(home.resolve("bin"));
    Files.createSymbolicLink(home.resolve("bin/nl"), Path.of("../the project/nl"));
    installMaven(MAVEN);
  }

  @Test
  void keepsCyrillicInThePosixLocale() throws Exception {
    try (ScriptedModel model = new ScriptedModel()) {
      model.reply("SELECT name FROM subjects WHERE id = 1");
      Run run = finish(start("nl Кой е първи --format csv --set endpoint=" + model.endpoint()));
      assertThat(run.out()).as(run.err()).isEqualTo("name\r\nМатематика\r\n");
      assertThat(run.err().lines().skip(1))
          .containsExactly("SELECT name FROM subjects WHERE id = 1", "");
      assertThat(model.calls().get(0).lastMessage()).contains("Кой е първи");
    }
  }

  @Test
  void buildsOnceForTwoAtOnceAndAgainAfterAnEdit() throws Exception {
    for (Process process : List.of(start("nl --version"), start("nl --version"))) {
      assertThat(finish(process).out()).startsWith("nl-jdbc ");
    }
    assertThat(finish(start("nl --version")).err()).isEmpty();
    assertThat(home.resolve("builds")).hasContent("build");

    Files.setLastModifiedTime(project.resolve("driver/src"), FileTime.from(Instant.now()));
    assertThat(finish(start("nl --version")).status()).isZero();
    assertThat(home.resolve("builds")).hasContent("build\nbuild");
  }

  @Test
  void takesOverTheLockOfADeadBuildAndReportsItsOwnFailure() throws Exception {
    Process dead = start("true");
    dead.waitFor();
    Path lock = Files.createDirectories(project.resolve("cli/target")).resolve("nl.lock");
    Files.createSymbolicLink(lock, Path.of(String.valueOf(dead.pid())));
    installMaven("echo no such symbol; exit 1");

    Run run = finish(start("nl --version"));
    assertThat(run.err()).contains("no such symbol", "The build failed");
    assertThat(run.out()).isEmpty();
    assertThat(run.status()).isEqualTo(1);
    assertThat(Files.isSymbolicLink(lock)).isFalse();
  }

  @Test
  void saysWhenJavaIsMissing() throws Exception {
    Run run = finish(start("JAVA_HOME=missing nl --version"));
    assertThat(run.err()).contains("Install JDK 17");
    assertThat(run.status()).isEqualTo(1);
  }

  private void installMaven(String script) throws IOException {
    Files.writeString(home.resolve("bin/mvn"), "#!/bin/sh\n" + script).toFile().setExecutable(true);
  }

  /** The line goes through a file, as this JVM's own locale may not carry Cyrillic arguments. */
  private Process start(String line) throws IOException {
    Path script = Files.writeString(Files.createTempFile(home, "line", ".sh"), line);
    ProcessBuilder builder = new ProcessBuilder("sh", script.toString()).directory(home.toFile());
    builder.environment().clear();
    builder
        .environment()
        .putAll(
            Map.of(
                "LC_ALL", "POSIX",
                "PATH", home.resolve("bin") + ":" + System.getenv("PATH"),
                "JAVA_HOME", System.getProperty("java.home"),
                "BUILDS", home.resolve("builds").toString(),
                "TEST_CLASSPATH", System.getProperty("java.class.path")));
    return builder.start();
  }

  private static Run finish(Process process) throws IOException, InterruptedException {
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
    return new Run(process.waitFor(), out, err);
  }
}
