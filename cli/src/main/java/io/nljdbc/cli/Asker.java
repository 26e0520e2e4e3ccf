package io.nljdbc.cli;

import io.nljdbc.NlConnection;
import io.nljdbc.NlStatement;
import io.nljdbc.cli.output.Format;
import io.nljdbc.cli.output.Harmless;
import io.nljdbc.cli.output.Messages;
import io.nljdbc.cli.output.ProgressBar;
import java.io.IOException;
import java.io.Writer;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** Asks a question and prints its answer: the rows to {@code out}, all else as messages. */
record Asker(Connection connection, Writer out, Messages messages) {
  private static final int FETCH_SIZE = 1000;

  void ask(Question question, Format format) throws SQLException, IOException {
    try (ProgressBar bar = messages.progressBar()) {
      connection.unwrap(NlConnection.class).loadModel(bar);
    }
    try (Statement statement = connection.createStatement();
        CancelOnExit ignored = new CancelOnExit(statement)) {
      statement.setFetchSize(FETCH_SIZE);
      // Closed with the statement.
      ResultSet rows = statement.executeQuery(question.text());
      NlStatement asked = statement.unwrap(NlStatement.class);
      if (question.isPreview() && format == Format.TABLE) {
        out.append(Harmless.lines(asked.answer().sql())).append('\n').flush();
      } else {
        messages.say(asked.answer().sql() + "\n");
        format.print(rows, out);
      }
      // Only now are the notices complete: a cut shows when the last row is fetched.
      asked.answer().notices().forEach(notice -> messages.say(notice.message()));
    }
  }
}
