package io.nljdbc.ask;

import io.nljdbc.Finding;
import io.nljdbc.LanguageModel;
import io.nljdbc.NlException;
import io.nljdbc.Progress;
import io.nljdbc.catalog.Catalogs;
import io.nljdbc.model.Models;
import io.nljdbc.run.Cursor;
import io.nljdbc.run.Deadline;
import io.nljdbc.run.RowOptions;
import io.nljdbc.run.Session;
import io.nljdbc.settings.Setting;
import io.nljdbc.settings.Settings;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;

/** Answers and records the questions of one connection. */
public final class Asker {
  private final LanguageModel model;
  private final Translator translator;
  private final Doctor doctor;
  private final QuestionLog log;

  /**
   * Contacts nothing yet.
   *
   * @param database tells this database and account from all others
   */
  public Asker(Session session, String database, Settings settings) throws NlException {
    Catalogs catalogs = new Catalogs(session, database, settings);
    model = Models.create(settings);
    translator = new Translator(model, catalogs, session, settings);
    doctor = new Doctor(model, catalogs, session, settings);
    log = new QuestionLog(settings.find(Setting.LOG), settings.get(Setting.LOG_PROMPTS), model);
  }

  public Outcome ask(Question question, RowOptions options, Deadline deadline) throws SQLException {
    log.requireWritable();
    Transcript transcript = new Transcript(question);
    Outcome outcome;
    try {
      outcome = translator.answer(transcript, options, deadline);
    } catch (SQLException e) {
      SQLException failure = e instanceof NlException ours ? transcript.withAttempts(ours) : e;
      log.failed(transcript, failure);
      throw failure;
    }
    try {
      log.answered(transcript, outcome.answer().sql());
    } catch (NlException e) {
      try (Cursor unrecorded = outcome.cursor()) {
        throw e;
      }
    }
    return outcome;
  }

  public void loadModel(Consumer<Progress> listener, Deadline deadline) throws SQLException {
    translator.loadModel(listener, deadline);
  }

  public List<Finding> checkUp() {
    return doctor.examine();
  }
}
