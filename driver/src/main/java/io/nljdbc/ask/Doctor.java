package io.nljdbc.ask;

import io.nljdbc.Finding;
import io.nljdbc.Finding.Level;
import io.nljdbc.LanguageModel;
import io.nljdbc.LanguageModel.Message;
import io.nljdbc.LanguageModel.Request;
import io.nljdbc.LanguageModel.Role;
import io.nljdbc.catalog.Catalog;
import io.nljdbc.catalog.Catalogs;
import io.nljdbc.catalog.Rights;
import io.nljdbc.dialect.Sqlite;
import io.nljdbc.run.Deadline;
import io.nljdbc.run.Session;
import io.nljdbc.settings.Settings;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Checks a set-up before anyone depends on it. */
record Doctor(LanguageModel model, Catalogs catalogs, Session session, Settings settings) {
  private static final Template GREETING = Template.load("greeting.txt");
  private static final int CHARACTERS_PER_TOKEN = 3;

  /** About what the embedded model and small local servers have room for. */
  private static final int SMALL_CONTEXT_TOKENS = 7_000;

  private interface Check {
    Finding run(String subject, Deadline deadline) throws SQLException;
  }

  List<Finding> examine() {
    return List.of(
        run("model", this::checkModel),
        run("schema", this::checkSchema),
        run("account", this::checkAccount));
  }

  private Finding run(String subject, Check check) {
    try (Deadline deadline = Deadline.perFetch(settings.timeout())) {
      return check.run(subject, deadline);
    } catch (SQLException e) {
      return new Finding(subject, Level.FAILURE, String.valueOf(e.getMessage()));
    }
  }

  private Finding checkModel(String subject, Deadline deadline) throws SQLException {
    List<Message> greeting = List.of(new Message(Role.USER, GREETING.text()));
    deadline.await(
        () -> {
          model.load(progress -> {});
          return model.complete(new Request(GREETING.text(), greeting));
        });
    String text =
        "%s answers, through %s. nl.share is %s."
            .formatted(
                model.name(),
                settings.provider(),
                settings.share().name().toLowerCase(Locale.ROOT));
    return model.isWeak()
        ? new Finding(subject, Level.WARNING, text + " It is a weak model: read its SQL.")
        : new Finding(subject, Level.OK, text);
  }

  private Finding checkSchema(String subject, Deadline deadline) throws SQLException {
    Catalog catalog = catalogs.current(deadline);
    int tokens = catalog.ddl().length() / CHARACTERS_PER_TOKEN;
    String text =
        "%d tables and views on %s, about %d tokens in each prompt."
            .formatted(catalog.tables().size(), session.dialect().name(), tokens);
    return tokens > SMALL_CONTEXT_TOKENS
        ? new Finding(
            subject, Level.WARNING, text + " Too many for a small model; narrow it with nl.tables.")
        : new Finding(subject, Level.OK, text);
  }

  private Finding checkAccount(String subject, Deadline deadline) throws SQLException {
    if (session.dialect() instanceof Sqlite) {
      return new Finding(
          subject, Level.OK, "SQLite has no accounts; the file is opened read-only.");
    }
    Optional<Rights> found =
        session.inspect(deadline, () -> Rights.of(session.connection(), session.dialect()));
    if (found.isEmpty()) {
      return new Finding(
          subject,
          Level.WARNING,
          "Rights on %s cannot be checked. Use an account that may only SELECT."
              .formatted(session.dialect().name()));
    }
    Rights rights = found.get();
    if (rights.beyondReading().isEmpty() && !rights.dormantRoles().isEmpty()) {
      return new Finding(
          subject,
          Level.WARNING,
          "The account can only read now, but SET ROLE may give it more. Check these roles: %s."
              .formatted(String.join(", ", rights.dormantRoles())));
    }
    return rights.beyondReading().isEmpty()
        ? new Finding(subject, Level.OK, "The account can only read.")
        : new Finding(
            subject,
            Level.WARNING,
            "The account can write: %s. Use a SELECT-only user instead:\n%s"
                .formatted(String.join(", ", rights.beyondReading()), rights.readerGrant()));
  }
}
