package io.nljdbc.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nljdbc.cli.output.Messages;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.logging.LogManager;
import picocli.CommandLine;

/** The entry point of {@code ./nl}. */
public final class Main {
  /** Set by the script, because Java cannot tell whether standard error is a terminal. */
  static final String TERMINAL_VARIABLE = "NL_STDERR_IS_TERMINAL";

  private Main() {}

  public static void main(String[] args) {
    // Database drivers log what they also throw, and some log whole URLs.
    LogManager.getLogManager().reset();
    System.setProperty("mariadb.logging.disable", "true");
    // System.out would hide a closed pipe or a full disk.
    System.exit(run(args, System.getenv(), new FileOutputStream(FileDescriptor.out), System.err));
  }

  /** Runs one command line and returns its exit status. */
  static int run(
      String[] args, Map<String, String> environment, OutputStream stdout, OutputStream stderr) {
    Writer out = new BufferedWriter(new OutputStreamWriter(stdout, UTF_8));
    PrintWriter err = new PrintWriter(stderr, true, UTF_8);
    Messages messages = new Messages(err, environment.containsKey(TERMINAL_VARIABLE));
    Failures failures = new Failures(messages, Secrets.in(List.of(args), environment));
    try {
      return new CommandLine(new AskCommand(environment, out, messages))
          .setOut(new PrintWriter(out))
          .setErr(err)
          .setExpandAtFiles(false)
          .setCaseInsensitiveEnumValuesAllowed(true)
          .setParameterExceptionHandler((misuse, given) -> failures.reportMisuse(misuse))
          .setExecutionExceptionHandler((failure, command, parsed) -> failures.report(failure))
          .execute(args);
    } catch (OutOfMemoryError | LinkageError failure) {
      return failures.report(failure);
    }
  }
}
