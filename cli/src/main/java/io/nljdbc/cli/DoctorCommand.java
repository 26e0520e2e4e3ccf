package io.nljdbc.cli;

import io.nljdbc.Finding;
import io.nljdbc.NlConnection;
import io.nljdbc.cli.output.Harmless;
import io.nljdbc.cli.output.ProgressBar;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParentCommand;

/** {@code nl doctor}: prints the driver's check-up. */
@Command(
    name = "doctor",
    description = "Checks the model, the size of the schema, and whether the account can write.")
final class DoctorCommand implements Callable<Integer> {
  private static final String INDENT = " ".repeat(9);

  @SuppressWarnings("NullAway.Init") // Picocli sets it.
  @ParentCommand
  private AskCommand parent;

  @Override
  public Integer call() throws SQLException, IOException {
    List<Finding> findings;
    try (Connection connection = parent.connect()) {
      findings = checkUp(connection.unwrap(NlConnection.class));
    }
    for (Finding finding : findings) {
      String text = Harmless.lines(finding.text()).strip().replace("\n", "\n" + INDENT);
      parent.out().write("%-8s %s: %s\n".formatted(finding.level(), finding.subject(), text));
    }
    parent.out().flush();
    boolean failed = findings.stream().anyMatch(found -> found.level() == Finding.Level.FAILURE);
    return failed ? ExitCode.SOFTWARE : ExitCode.OK;
  }

  private List<Finding> checkUp(NlConnection connection) throws SQLException {
    // The check-up would download the model too, but silently and under a deadline.
    try (ProgressBar bar = parent.messages().progressBar()) {
      connection.loadModel(bar);
    } catch (SQLException e) {
      // The check-up meets this failure again, and reports it beside its other findings.
    }
    return connection.checkUp();
  }
}
