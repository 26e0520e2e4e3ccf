package io.nljdbc.ask;

import io.nljdbc.Attempt;
import io.nljdbc.LanguageModel;
import io.nljdbc.LanguageModel.Reply;
import io.nljdbc.LanguageModel.Request;
import io.nljdbc.NlException;
import io.nljdbc.NlException.Kind;
import io.nljdbc.ask.Transcript.Exchange;
import io.nljdbc.ask.review.Doubt;
import io.nljdbc.ask.review.Review;
import io.nljdbc.guard.CheckedSql;
import io.nljdbc.guard.Verdict;
import io.nljdbc.run.Deadline;
import io.nljdbc.run.Failures;
import io.nljdbc.run.Session;
import io.nljdbc.settings.Setting;
import io.nljdbc.settings.Settings;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The attempts at one question: the model writes, the guard checks, the database tries. */
final class Conversation<T> {

  /** The attempt that worked: as the model wrote it, as the guard passed it, and its result. */
  record Success<T>(String written, CheckedSql sql, T result) {}

  private final LanguageModel model;
  private final Session session;
  private final Settings settings;
  private final Task<T> task;
  private final Transcript transcript;
  private final Deadline deadline;

  Conversation(LanguageModel model, Session session, Settings settings, Task<T> task) {
    this.model = model;
    this.session = session;
    this.settings = settings;
    this.task = task;
    this.transcript = task.transcript();
    this.deadline = task.deadline();
  }

  Success<T> attempt(Request first) throws SQLException {
    Request request = first;
    for (int repairsLeft = settings.get(Setting.RETRIES); ; repairsLeft--) {
      String written = write(request);
      Verdict verdict = task.catalog().guard().check(written);
      String complaint;
      if (verdict instanceof Verdict.Accepted accepted) {
        transcript.attempts.add(new Attempt(written, null));
        try {
          Review.Result reviewed = review(accepted.sql());
          T result = task.trial().run(reviewed.sql());
          noteRepairs();
          reviewed.doubts().forEach(transcript::note);
          return new Success<>(written, reviewed.sql(), result);
        } catch (SQLException e) {
          if (!Failures.isFaultOfQuery(e)) {
            throw e;
          }
          transcript.attempts.set(
              transcript.attempts.size() - 1, new Attempt(written, String.valueOf(e.getMessage())));
          if (repairsLeft == 0) {
            throw stillFailing(e);
          }
          complaint = ErrorText.forModel(e, accepted.sql(), settings.share(), session, deadline);
        }
      } else if (verdict instanceof Verdict.Faulty faulty) {
        transcript.attempts.add(new Attempt(written, faulty.reason()));
        if (repairsLeft == 0) {
          throw stillFailing(null);
        }
        complaint = faulty.reason();
      } else {
        String reason = ((Verdict.Refused) verdict).reason();
        transcript.attempts.add(new Attempt(written, reason));
        throw new NlException(
            Kind.REFUSED, "The model's SQL was refused and did not run. " + reason);
      }
      request = Prompt.repair(request, written, complaint);
    }
  }

  private Review.Result review(CheckedSql sql) throws SQLException {
    if (!settings.get(Setting.REVIEW)) {
      return new Review.Result(sql, List.of());
    }
    List<String> earlier =
        task.key().wording().earlier().stream().map(turn -> turn.question().text()).toList();
    Review review = new Review(task.catalog(), session, deadline);
    return transcript.inDatabase(() -> review.ofText(sql, transcript.question.text(), earlier));
  }

  private String write(Request request) throws SQLException {
    transcript.exchanges.add(new Exchange(request, null));
    Reply reply = transcript.inModel(() -> deadline.await(() -> model.complete(request)));
    transcript.exchanges.set(transcript.exchanges.size() - 1, new Exchange(request, reply));
    Proposal proposal = ReplyReader.read(reply == null || reply.text() == null ? "" : reply.text());
    if (proposal instanceof Proposal.Declined declined) {
      throw new NlException(
          Kind.UNANSWERABLE,
          "The question cannot be answered from this database: " + declined.reason());
    }
    if (proposal instanceof Proposal.Unusable unusable) {
      throw new NlException(
          Kind.MODEL_UNAVAILABLE,
          "The reply of %s is unusable: %s. Ask again, or try another model."
              .formatted(model.name(), unusable.reason()));
    }
    return ((Proposal.Sql) proposal).text();
  }

  private void noteRepairs() {
    for (Attempt attempt : transcript.attempts) {
      if (attempt.error() != null) {
        transcript.note(new Doubt("repair", attempt.error()));
      }
    }
  }

  private NlException stillFailing(@Nullable SQLException cause) {
    return new NlException(
        Kind.FAILED,
        "The model wrote no query that works. Reword the question with the names of tables and"
            + " columns, or use a stronger model.",
        cause);
  }
}
