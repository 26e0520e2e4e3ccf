package io.nljdbc.ask;

import io.nljdbc.Attempt;
import io.nljdbc.LanguageModel;
import io.nljdbc.LanguageModel.Request;
import io.nljdbc.NlException;
import io.nljdbc.NlException.Kind;
import io.nljdbc.Notice;
import io.nljdbc.Progress;
import io.nljdbc.ask.Conversation.Trial;
import io.nljdbc.ask.SqlCache.Entry;
import io.nljdbc.catalog.Catalog;
import io.nljdbc.catalog.Catalogs;
import io.nljdbc.guard.CheckedSql;
import io.nljdbc.guard.Verdict;
import io.nljdbc.run.Cursor;
import io.nljdbc.run.Deadline;
import io.nljdbc.run.Failures;
import io.nljdbc.run.RowOptions;
import io.nljdbc.run.Session;
import io.nljdbc.settings.Setting;
import io.nljdbc.settings.Settings;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the SQL for a question and tries it: from the last preview, the cache, or the model. */
final class Translator {
  private record Preview(String question, Entry entry) {}

  /** SQL that the database accepted. A preview has no cursor. */
  private record Tried(CheckedSql sql, @Nullable Cursor cursor) {}

  private final LanguageModel model;
  private final Catalogs catalogs;
  private final Session session;
  private final Settings settings;
  private volatile @Nullable Preview lastPreview;

  Translator(LanguageModel model, Catalogs catalogs, Session session, Settings settings) {
    this.model = model;
    this.catalogs = catalogs;
    this.session = session;
    this.settings = settings;
  }

  Outcome answer(Transcript transcript, RowOptions options, Deadline deadline) throws SQLException {
    Question question = transcript.question;
    Catalog catalog = transcript.inDatabase(() -> catalogs.current(deadline));
    QuestionKey key = key(catalog, question);
    Trial<Tried> trial =
        sql -> transcript.inDatabase(() -> tryOut(sql, question, options, deadline));

    Preview preview = lastPreview;
    Tried tried;
    if (!question.preview() && preview != null && preview.question().equals(question.text())) {
      lastPreview = null;
      tried = runPreviewed(preview.entry(), key, catalog, trial, transcript);
    } else if (settings.get(Setting.CACHE)) {
      tried = throughCache(key, catalog, trial, transcript, deadline);
    } else {
      tried = fromModel(key, catalog, trial, transcript, deadline);
    }
    if (question.preview()) {
      lastPreview = new Preview(question.text(), new Entry(tried.sql(), transcript.notices));
    }
    return new Outcome(
        transcript.answer(tried.sql().text()), tried.cursor(), () -> SqlCache.evict(key));
  }

  void loadModel(Consumer<Progress> listener, Deadline deadline) throws SQLException {
    AtomicReference<@Nullable Progress> latest = new AtomicReference<>();
    try {
      deadline.await(
          () -> {
            model.load(listener.andThen(latest::set));
            return true;
          });
    } catch (NlException e) {
      Progress progress = latest.get();
      if (e.kind() != Kind.STOPPED || progress == null) {
        throw e;
      }
      throw new NlException(
          Kind.STOPPED,
          "%s The model goes on getting ready in the background, so ask again later. %s"
              .formatted(e.getMessage(), progress.describe()));
    }
  }

  private QuestionKey key(Catalog catalog, Question question) {
    List<String> shaping =
        Stream.of(Setting.PROVIDER, Setting.ENDPOINT, Setting.MODEL, Setting.SHARE, Setting.ASSIST)
            .map(setting -> settings.text(setting).orElse(""))
            .toList();
    return new QuestionKey(
        catalog.key(), shaping, LocalDate.now(ZoneId.systemDefault()), question.text());
  }

  private Tried tryOut(CheckedSql sql, Question question, RowOptions options, Deadline deadline)
      throws SQLException {
    if (question.preview()) {
      session.compile(sql, deadline);
      return new Tried(sql, null);
    }
    return new Tried(sql, session.open(sql, options, deadline));
  }

  /** Someone has reviewed this very SQL, so no repair may take its place. */
  private static Tried runPreviewed(
      Entry previewed, QuestionKey key, Catalog catalog, Trial<Tried> trial, Transcript transcript)
      throws SQLException {
    Optional<Tried> tried = Optional.empty();
    if (catalog.guard().check(previewed.sql().text()) instanceof Verdict.Accepted) {
      tried = reuse(previewed, key, trial, transcript);
    } else {
      transcript.attempts.add(new Attempt(previewed.sql().text(), "The schema has changed."));
    }
    return tried.orElseThrow(
        () ->
            new NlException(Kind.FAILED, "The previewed SQL failed. Preview the question again."));
  }

  private Tried throughCache(
      QuestionKey key,
      Catalog catalog,
      Trial<Tried> trial,
      Transcript transcript,
      Deadline deadline)
      throws SQLException {
    try (SqlCache.Turn turn = new SqlCache.Turn(key)) {
      Optional<Entry> known = transcript.inModel(() -> turn.await(deadline));
      Optional<Tried> reused =
          known.isPresent() ? reuse(known.get(), key, trial, transcript) : Optional.empty();
      if (reused.isPresent()) {
        return reused.get();
      }
      Tried tried = fromModel(key, catalog, trial, transcript, deadline);
      turn.found(new Entry(tried.sql(), transcript.notices));
      return tried;
    }
  }

  /** Empty if the SQL no longer works. It is then forgotten. */
  private static Optional<Tried> reuse(
      Entry entry, QuestionKey key, Trial<Tried> trial, Transcript transcript) throws SQLException {
    try {
      Tried tried = trial.run(entry.sql());
      transcript.notices.addAll(entry.notices());
      return Optional.of(tried);
    } catch (SQLException e) {
      if (!Failures.isStop(e)) {
        SqlCache.evict(key);
      }
      transcript.attempts.add(new Attempt(entry.sql().text(), String.valueOf(e.getMessage())));
      if (!Failures.isFaultOfQuery(e)) {
        throw e;
      }
      return Optional.empty();
    }
  }

  private Tried fromModel(
      QuestionKey key,
      Catalog catalog,
      Trial<Tried> trial,
      Transcript transcript,
      Deadline deadline)
      throws SQLException {
    transcript.inModel(
        () -> {
          loadModel(progress -> {}, deadline);
          return true;
        });
    Assistance assistance = new Assistance(session, settings);
    boolean assisted = assistance.isOnFor(model);
    String question =
        assisted
            ? transcript.inDatabase(() -> assistance.inEnglish(key.question(), catalog, deadline))
            : key.question();
    if (!question.equals(key.question())) {
      transcript.notices.add(new Notice("gloss", question));
    }
    Request request = Prompt.first(session.dialect(), catalog, key.today(), question, assisted);
    return new Conversation(model, catalog.guard(), session, settings, deadline, transcript)
        .attempt(request, trial);
  }
}
