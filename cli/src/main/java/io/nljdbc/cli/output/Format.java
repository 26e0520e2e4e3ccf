package io.nljdbc.cli.output;

import java.io.IOException;
import java.io.Writer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The ways to print rows. */
public enum Format {
  TABLE,
  CSV,
  JSON;

  private record TextRows(List<String> labels, Iterator<List<String>> rows) implements Rows {
    @Override
    public @Nullable List<Cell> next() {
      return rows.hasNext() ? rows.next().stream().map(Cell::ofText).toList() : null;
    }
  }

  /**
   * Prints all remaining rows, and flushes.
   *
   * @throws CancellationException between two rows, since cancelling a statement does nothing to
   *     rows that have already arrived
   */
  public void print(ResultSet rows, Writer out, BooleanSupplier isCancelled)
      throws SQLException, IOException {
    Runnable checkpoint =
        () -> {
          if (isCancelled.getAsBoolean()) {
            throw new CancellationException();
          }
        };
    print(new RowReader(rows, checkpoint), out, checkpoint);
  }

  /** Prints rows of text, and flushes. */
  public void print(List<String> labels, List<List<String>> rows, Writer out)
      throws SQLException, IOException {
    print(new TextRows(labels, rows.iterator()), out, () -> {});
  }

  private void print(Rows rows, Writer out, Runnable checkpoint) throws SQLException, IOException {
    try {
      switch (this) {
        case TABLE -> TablePrinter.print(rows, out, checkpoint);
        case CSV -> CsvPrinter.print(rows, out);
        case JSON -> JsonPrinter.print(rows, out);
      }
    } finally {
      out.flush();
    }
  }
}
