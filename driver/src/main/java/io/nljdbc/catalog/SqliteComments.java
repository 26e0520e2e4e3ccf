package io.nljdbc.catalog;

import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * SQLite keeps a table's definition as it was typed. A comment at the end of a column's line
 * describes that column, and one after the opening parenthesis describes the table.
 */
final class SqliteComments {
  private static final Pattern COMMENTED_LINE =
      Pattern.compile(
          """
          ^[\\ \\t,]*+ ( "[^"]*+" | `[^`]*+` | \\[[^\\]]*+\\] | [\\p{L}\\p{N}_]++ )
          ( (?: [^'/\\-]++ | '[^']*+' | -(?!-) | /(?!\\*) )*+ )
          (?: --(.*) | /\\*(.*?)\\*/ )
          """,
          Pattern.COMMENTS);

  private final Map<String, String> byColumn = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private String ofTable = "";

  SqliteComments(String definition) {
    for (String line : definition.lines().toList()) {
      Matcher found = COMMENTED_LINE.matcher(line);
      if (found.lookingAt()) {
        String comment = (found.group(3) == null ? found.group(4) : found.group(3)).strip();
        if (!found.group(1).equals("CREATE")) {
          if (hasSeveralColumns(found.group(2))) {
            continue;
          }
          byColumn.put(found.group(1).replaceAll("^[\"`\\[]|[\"`\\]]$", ""), comment);
        } else if (found.group(2).matches("[^(]*\\(?\\s*")) {
          ofTable = comment;
        }
      }
    }
  }

  // Nothing tells which of them the comment describes.
  private static boolean hasSeveralColumns(String line) {
    return line.replaceAll("'[^']*+'|\\([^)]*+\\)", "").matches(".*,\\s*+\\S.*");
  }

  String ofTable() {
    return ofTable;
  }

  String of(String column) {
    return byColumn.getOrDefault(column, "");
  }
}
