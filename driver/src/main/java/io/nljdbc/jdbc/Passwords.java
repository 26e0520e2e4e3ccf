package io.nljdbc.jdbc;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.regex.Pattern;

/** Some drivers quote a URL that they cannot use, password and all. */
final class Passwords {
  private static final Pattern IN_URL =
      Pattern.compile("(?i)(?:password\\d?|pwd|secret|token)=([^&;)]+)|//[^/:@]*:([^@]+)@");

  private Passwords() {}

  /** The failure itself if it shows no password; otherwise a masked copy without causes. */
  static SQLException removedFrom(SQLException failure, String url, Properties properties) {
    List<String> secrets = new ArrayList<>();
    IN_URL.matcher(url).results().forEach(r -> secrets.add(r.group(r.group(1) == null ? 2 : 1)));
    secrets.add(properties.getProperty("password", ""));
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    secrets.removeIf(secret -> secret.isEmpty() || !trace.toString().contains(secret));
    if (secrets.isEmpty()) {
      return failure;
    }
    String message = String.valueOf(failure.getMessage());
    for (String secret : secrets) {
      message = message.replace(secret, "***");
    }
    return new SQLException(message, failure.getSQLState(), failure.getErrorCode());
  }
}
