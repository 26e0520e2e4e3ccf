package io.nljdbc.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.LineNumberReader;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ExitCode;

/** The shell on a file or a pipe: no prompt and no history, and any failure shows in the status. */
record PipedSession(Shell shell, Failures failures) {
  int run(InputStream in) throws IOException {
    LineNumberReader lines = new LineNumberReader(new InputStreamReader(in, UTF_8));
    int status = ExitCode.OK;
    for (String line; !shell.hasEnded() && (line = next(lines)) != null; ) {
      try {
        shell.handle(line, new Cancellation());
      } catch (SQLException | RuntimeException | OutOfMemoryError failure) {
        failures.reportLine("line " + lines.getLineNumber() + ": ", failure);
        status = ExitCode.SOFTWARE;
      }
    }
    return status;
  }

  /** A line, with those that a backslash at the end joins to it. */
  private static @Nullable String next(LineNumberReader lines) throws IOException {
    StringBuilder joined = new StringBuilder();
    for (String line; (line = lines.readLine()) != null; ) {
      if (!line.stripTrailing().endsWith("\\")) {
        return joined + line;
      }
      joined.append(line, 0, line.lastIndexOf('\\')).append('\n');
    }
    return joined.isEmpty() ? null : joined.toString();
  }
}
