package io.nljdbc.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nljdbc.fixtures.ScriptedModel;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;

/** What one command line printed. */
record Run(int status, String out, String err) {
  static Run of(Map<String, String> environment, String... args) {
    return piping(new byte[0], environment, args);
  }

  static Run piping(byte[] input, Map<String, String> environment, String... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status = Main.run(args, console(environment, input, out, err));
    return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  static Run of(ScriptedModel model, String... args) {
    return of(Map.of(), with(model, args));
  }

  static Console console(
      Map<String, String> environment, byte[] input, OutputStream out, OutputStream err) {
    return new Console(environment, new ByteArrayInputStream(input), out, err);
  }

  static String[] with(ScriptedModel model, String... args) {
    return Stream.concat(Stream.of("--set", "nl.endpoint=" + model.endpoint()), Arrays.stream(args))
        .toArray(String[]::new);
  }
}
