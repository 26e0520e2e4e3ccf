package io.nljdbc.ask;

import io.nljdbc.LanguageModel;
import io.nljdbc.LanguageModel.Request;
import io.nljdbc.NlException;
import io.nljdbc.NlException.Kind;
import io.nljdbc.Notice;
import io.nljdbc.Progress;
import io.nljdbc.ask.Trial.Passed;
import io.nljdbc.ask.review.Doubt;
import io.nljdbc.run.Deadline;
import io.nljdbc.run.Session;
import io.nljdbc.settings.Settings;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Has the model write new SQL for a question. */
record Author(LanguageModel model, Session session, Settings settings) {
  /**
   * Asks until some SQL passes the trial, or the repairs are used up.
   *
   * @param rejected the model's earlier SQL that the user called wrong
   */
  <T> Passed<T> write(Task<T> task, List<String> rejected) throws SQLException {
    Transcript transcript = task.transcript();
    transcript.inModel(
        () -> {
          loadModel(progress -> {}, task.deadline());
          return true;
        });
    Assistance assistance = new Assistance(session, settings);
    boolean assisted = assistance.isOnFor(model);
    String typed = transcript.question.text();
    String asked =
        assisted
            ? transcript.inDatabase(
                () -> assistance.inEnglish(typed, task.catalog(), task.deadline()))
            : typed;
    if (!asked.equals(typed)) {
      transcript.notices.add(new Notice("gloss", asked));
    }
    Request request = Prompt.first(session.dialect(), task.catalog(), task.key(), asked, assisted);
    for (String wrong : rejected) {
      request = Prompt.afresh(request, wrong);
    }
    Conversation.Success<T> success =
        new Conversation<>(model, session, settings, task).attempt(request);
    if (rejected.contains(success.written())) {
      transcript.note(new Doubt("same"));
    }
    return new Passed<>(
        new Translation(
            asked,
            success.written(),
            success.sql(),
            transcript.notices,
            transcript.question.rejections(),
            rejected),
        success.result());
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
}
