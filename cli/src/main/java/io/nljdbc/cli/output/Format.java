package io.nljdbc.cli.output;

import java.io.IOException;
import java.io.Writer;
import java.sql.ResultSet;
import java.sql.SQLException;

/** The ways to print rows. */
public enum Format {
  TABLE,
  CSV,
  JSON;

  /** Prints all remaining rows, and flushes. */
  public void print(ResultSet rows, Writer out) throws SQLException, IOException {
    RowReader reader = new RowReader(rows);
    try {
      switch (this) {
        case TABLE -> TablePrinter.print(reader, out);
        case CSV -> CsvPrinter.print(reader, out);
        case JSON -> JsonPrinter.print(reader, out);
      }
    } finally {
      out.flush();
    }
  }
}
