package io.nljdbc.cli.output;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.Writer;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;

/** RFC 4180, row by row, with no cell that a spreadsheet would run as a formula. */
final class CsvPrinter {
  private static final Pattern FORMULA_START = Pattern.compile("[\\t\\r]|(?U)\\s*[-=+@－＝＋＠]");
  private static final Pattern NEGATIVE_NUMBER = Pattern.compile("-\\d+(\\.\\d+)?");

  /** Spreadsheets in much of Europe also split at semicolons. */
  private static final Pattern NEEDS_QUOTES = Pattern.compile("[\",;\\t\\r\\n]");

  private CsvPrinter() {}

  static void print(RowReader reader, Writer out) throws SQLException, IOException {
    out.write(line(reader.labels().stream().map(Cell::ofText).toList()));
    for (List<Cell> row = reader.next(); row != null; row = reader.next()) {
      out.write(line(row));
    }
  }

  private static String line(List<Cell> row) {
    String line = row.stream().map(CsvPrinter::field).collect(joining(","));
    // Readers skip an empty line, which would lose a row that is a lone NULL.
    return (line.isEmpty() ? "\"\"" : line) + "\r\n";
  }

  private static String field(Cell cell) {
    return switch (cell.kind()) {
      case NULL -> "";
      case BOOLEAN, NUMBER -> cell.text();
      case TEXT -> quoted(isFormula(cell.text()) ? "'" + cell.text() : cell.text());
    };
  }

  private static boolean isFormula(String text) {
    return FORMULA_START.matcher(text).lookingAt() && !NEGATIVE_NUMBER.matcher(text).matches();
  }

  private static String quoted(String text) {
    return text.isEmpty() || NEEDS_QUOTES.matcher(text).find()
        ? '"' + text.replace("\"", "\"\"") + '"'
        : text;
  }
}
