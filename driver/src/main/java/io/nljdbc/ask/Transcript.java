package io.nljdbc.ask;

import io.nljdbc.Answer;
import io.nljdbc.Attempt;
import io.nljdbc.LanguageModel.Reply;
import io.nljdbc.LanguageModel.Request;
import io.nljdbc.NlException;
import io.nljdbc.Notice;
import io.nljdbc.Tokens;
import io.nljdbc.run.SqlCall;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What has happened to one question so far. */
final class Transcript {
  /** One call of the model. There is no reply if the call failed. */
  record Exchange(Request request, @Nullable Reply reply) {}

  final Question question;
  final Instant asked = Instant.now();
  final List<Exchange> exchanges = new ArrayList<>();
  final List<Attempt> attempts = new ArrayList<>();
  final List<Notice> notices = new ArrayList<>();

  private final long started = System.nanoTime();
  private long modelNanos;
  private long databaseNanos;

  Transcript(Question question) {
    this.question = question;
  }

  <T> T inModel(SqlCall<T> call) throws SQLException {
    long start = System.nanoTime();
    try {
      return call.call();
    } finally {
      modelNanos += System.nanoTime() - start;
    }
  }

  <T> T inDatabase(SqlCall<T> call) throws SQLException {
    long start = System.nanoTime();
    try {
      return call.call();
    } finally {
      databaseNanos += System.nanoTime() - start;
    }
  }

  Tokens tokens() {
    return exchanges.stream()
        .map(exchange -> exchange.reply() == null ? Tokens.NONE : exchange.reply().tokens())
        .reduce(Tokens.NONE, Tokens::plus);
  }

  Answer.Timings timings() {
    return new Answer.Timings(
        Duration.ofNanos(modelNanos),
        Duration.ofNanos(databaseNanos),
        Duration.ofNanos(System.nanoTime() - started));
  }

  Answer answer(String sql) {
    return new Answer(question.text(), sql, attempts, notices, tokens(), timings());
  }

  /** The same failure, with every attempt attached and in its message. */
  NlException withAttempts(NlException failure) {
    String summary = String.valueOf(failure.getMessage());
    StringBuilder message = new StringBuilder(summary);
    for (Attempt attempt : attempts) {
      message.append("\nSQL: ").append(attempt.sql());
      if (attempt.error() != null && !summary.contains(attempt.error())) {
        message.append("\nError: ").append(attempt.error());
      }
    }
    return new NlException(failure.kind(), message.toString(), failure.getCause(), attempts);
  }
}
