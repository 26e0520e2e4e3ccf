package io.nljdbc.ask;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells SQL from the sentences around it, where a model used no code fence. */
final class SqlInProse {
  // Each shape needs more than its first word, which could begin a sentence too.
  private static final String STATEMENT =
      """
      (?: \\(\\s*+ ){0,9}
      (?: SELECT\\b(?!\\s++(?:the|statements?|quer(?:y|ies))\\b(?!\\s*+(?:,|FROM\\b|AS\\b)))
        | WITH\\s++(?:RECURSIVE\\s++)?(?:"[^"]{1,99}"|[^\\s(]{1,99})\\s*+(?:\\([^)]{0,999}\\)\\s*+)?
            AS\\s*+(?:\\(|(?:NOT\\s++)?MATERIALIZED)
        | VALUES\\s*+(?:ROW\\s*+)?\\(
        | (?:INSERT|REPLACE|MERGE)\\s++(?:\\w++\\s++){0,2}INTO\\b
        | UPDATE\\s++(?:\\S++\\s++){1,3}SET\\b
        | DELETE\\s++(?:\\S++\\s++)?FROM\\b
        | (?:CREATE|DROP|ALTER|RENAME)\\s++(?:(?!an?\\b|the\\b)\\w++\\s++){0,3}
            (?:TABLE|VIEW|INDEX|DATABASE|SCHEMA|USER|ROLE|TRIGGER|FUNCTION|PROCEDURE|SEQUENCE)\\b
        | (?:TRUNCATE|PRAGMA|VACUUM|ATTACH)\\b )
      """;

  private static final String COMMAND =
      """
      (?: SET|CALL|EXEC|EXECUTE|DO|GRANT|REVOKE|BEGIN|START|COMMIT|ROLLBACK|COPY|LOCK|LOAD|USE|KILL
        | SHOW|EXPLAIN|DESCRIBE|ANALYZE|REINDEX|DETACH|TABLE|CREATE|DROP|ALTER|INSERT|UPDATE|DELETE
        | BACKUP|RESTORE|FLUSH|OPTIMIZE|PREPARE|REFRESH|RESET|SHUTDOWN|NOTIFY|HANDLER|DECLARE )\\b
      """;

  private static final Pattern AT_START =
      Pattern.compile(
          "(?x) (?: \\s++ | --[^\\n]*+ | /\\*(?s:.*?)\\*/ )*+ (?: /\\* | (?i:%s) | %s | %s )"
              .formatted(STATEMENT, COMMAND, COMMAND.toLowerCase(Locale.ROOT)));

  // Within prose, SQL starts a line, follows a colon or a backtick, or is written in capitals.
  private static final Pattern WITHIN =
      Pattern.compile(
          "(?xm) (?: (?:^|[:`])[\\ \\t*]*+ (?=(?i:%1$s)) (?!Select\\ [a-z]) | \\b(?=%1$s) (?=(?s:.{0,999}?)\\b(?:FROM|SET|INTO|TABLE)\\b) )"
              .formatted(STATEMENT));

  private static final Pattern MISSPELT =
      Pattern.compile("(?s)[A-Z]{4,}\\s.*\\b(?:FROM|FORM|WHERE)\\b.*");

  // Quoted text is matched only to be skipped. Prose begins with a heading, a label or a sentence.
  private static final Pattern END =
      Pattern.compile(
          """
          '[^']*+' | "[^"]*+" | (?<end> ;[\\ \\t]*+\\R? | \\R[\\ \\t]*+\\R ) \\s*+
          (?= \\#++\\ \\p{Lu}\\p{Ll}++\\R
            | (?: (?:\\#++|-|\\d++\\.)\\ )? [*\\#]*+
              (?: \\p{Lu}\\p{Ll}++\\**+[:.!]\\**+(?:\\s|\\z)
                | \\p{Lu}[\\p{Ll}'’]*+[:,*]*+\\s++\\**+\\p{L}\\p{Ll}*+\\s ))
          """,
          Pattern.COMMENTS);

  // Cutting before one of these would leave a query that runs and means something else.
  private static final Pattern CLAUSE =
      Pattern.compile(
          """
          (?ix) (?: from|where|group|order|having|limit|offset|fetch|window|union|except|intersect
            | join|left|right|inner|full|cross|natural|on|and|or )\\b
          """);

  private SqlInProse() {}

  static boolean startsAsSql(String text) {
    return AT_START.matcher(text).lookingAt();
  }

  /** From the first statement to the explanation after it. Further statements stay in. */
  static Optional<String> find(String text) {
    if (startsAsSql(text) || MISSPELT.matcher(text).matches()) {
      return Optional.of(upToProse(text));
    }
    Matcher start = WITHIN.matcher(text);
    if (!start.find()) {
      return Optional.empty();
    }
    String rest = text.substring(start.end());
    boolean inline = start.group().startsWith("`") && rest.contains("`");
    return Optional.of(inline ? rest.substring(0, rest.indexOf('`')) : upToProse(rest));
  }

  static String upToProse(String sql) {
    Matcher end = END.matcher(sql);
    while (end.find()) {
      if (end.group("end") != null) {
        String rest = sql.substring(end.end());
        boolean goesOn = !end.group("end").startsWith(";") && CLAUSE.matcher(rest).lookingAt();
        if (!startsAsSql(rest) && !goesOn) {
          return sql.substring(0, end.start()).strip();
        }
      }
    }
    return sql;
  }
}
