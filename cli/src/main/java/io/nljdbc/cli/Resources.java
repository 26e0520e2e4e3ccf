package io.nljdbc.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;

/** The files that the build puts beside this class. */
final class Resources {
  private Resources() {}

  static String text(String name) throws IOException {
    try (InputStream file = Resources.class.getResourceAsStream(name)) {
      return new String(Objects.requireNonNull(file, name).readAllBytes(), UTF_8);
    }
  }
}
