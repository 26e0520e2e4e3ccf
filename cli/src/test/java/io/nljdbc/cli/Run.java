package io.nljdbc.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nljdbc.fixtures.ScriptedModel;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;

/** What one command line printed. */
record Run(int status, String out, String err) {
  static Run of(Map<String, String> environment, String... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status = Main.run(args, environment, out, err);
    return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  static Run of(ScriptedModel model, String... args) {
    return of(Map.of(), with(model, args));
  }

  static String[] with(ScriptedModel model, String... args) {
    return Stream.concat(Stream.of("--set", "nl.endpoint=" + model.endpoint()), Arrays.stream(args))
        .toArray(String[]::new);
  }
}
