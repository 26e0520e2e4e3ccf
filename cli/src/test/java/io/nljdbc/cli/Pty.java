package io.nljdbc.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.file.Path;
import java.util.Map;

/** {@code nl shell} in its own process, on a real pseudo-terminal from util-linux's script. */
final class Pty implements AutoCloseable {
  static final String CTRL_C = "\u0003";
  static final String CTRL_D = "\u0004";
  static final String UP = "\u0010";
  static final String PROMPT = "nl> ";

  private static final String COMMAND =
      "stty cols 200 rows 50; exec \"$JAVA\" -XX:TieredStopAtLevel=1 io.nljdbc.cli.Main shell ";

  private final Process process;
  private final Reader screen;

  Pty(Path home, String endpoint, String options) throws IOException {
    ProcessBuilder builder = new ProcessBuilder("script", "-qec", COMMAND + options, "/dev/null");
    builder.environment().clear();
    builder
        .environment()
        .putAll(
            Map.ofEntries(
                Map.entry("PATH", System.getenv("PATH")),
                Map.entry("JAVA", System.getProperty("java.home") + "/bin/java"),
                Map.entry("CLASSPATH", System.getProperty("java.class.path")),
                Map.entry("HOME", home.toString()),
                Map.entry("LC_ALL", "C.UTF-8"),
                Map.entry("TERM", "xterm"),
                Map.entry("NL_ENDPOINT", endpoint),
                Map.entry(Console.TERMINALS_VARIABLE, "in out err")));
    process = builder.redirectErrorStream(true).start();
    screen = new InputStreamReader(process.getInputStream(), UTF_8);
    await(PROMPT);
  }

  Pty type(String keys) throws IOException {
    process.getOutputStream().write(keys.getBytes(UTF_8));
    process.getOutputStream().flush();
    return this;
  }

  /** Reads on until each of the texts has appeared, in this order. */
  Pty await(String... texts) throws IOException {
    for (String text : texts) {
      StringBuilder shown = new StringBuilder();
      while (shown.indexOf(text) < 0) {
        int next = screen.read();
        assertThat(next).as("The shell ended before \"%s\", with: %s", text, shown).isNotNegative();
        shown.append((char) next);
      }
    }
    return this;
  }

  int status() throws InterruptedException {
    return process.waitFor();
  }

  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroy);
    process.destroy();
  }
}
