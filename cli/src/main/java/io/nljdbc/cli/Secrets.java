package io.nljdbc.cli;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The passwords and keys of a command line, which a driver or picocli may quote in a failure. */
final class Secrets {
  private static final String KEY = "(?i)(?:password\\d?|pwd|secret|token|apiKey)\\s*=";

  /** A whole --set value, a URL's parameter, and the password before a URL's host. */
  private static final List<Pattern> PLACES =
      Stream.of(KEY + "(.+)", KEY + "([^&;]+)", "//[^/:@]*:(.+)@")
          .map(regex -> Pattern.compile(regex, Pattern.DOTALL))
          .toList();

  private final List<String> longestFirst;

  private Secrets(List<String> longestFirst) {
    this.longestFirst = longestFirst;
  }

  static Secrets in(List<String> args, Map<String, String> environment) {
    Stream<String> given =
        args.stream()
            .flatMap(arg -> PLACES.stream().flatMap(place -> place.matcher(arg).results()))
            .map(found -> found.group(1));
    return new Secrets(
        Stream.concat(given, Stream.of(environment.getOrDefault(Database.PASSWORD_VARIABLE, "")))
            .filter(secret -> !secret.isBlank())
            .sorted(Comparator.comparingInt(String::length).reversed())
            .toList());
  }

  String hideIn(String message) {
    String hidden = message;
    for (String secret : longestFirst) {
      // Not inside a word, or a password of one letter would shred the message.
      hidden = hidden.replaceAll("(?<!\\w)" + Pattern.quote(secret) + "(?!\\w)", "***");
    }
    return hidden;
  }
}
