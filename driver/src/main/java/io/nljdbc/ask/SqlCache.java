package io.nljdbc.ask;

import io.nljdbc.run.Deadline;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * The SQL of recent questions, shared by all connections, so that a tool that runs a question again
 * to scroll, count or export gets the same SQL.
 */
final class SqlCache {
  private static final Map<QuestionKey, CompletableFuture<Optional<Translation>>> ENTRIES =
      Recent.map(1_000);

  private SqlCache() {}

  /** One caller's right to translate a question, while those with the same question wait. */
  static final class Claim implements AutoCloseable {
    private final QuestionKey key;
    private final CompletableFuture<Optional<Translation>> promise = new CompletableFuture<>();
    private Optional<Translation> rejected = Optional.empty();

    Claim(QuestionKey key) {
      this.key = key;
    }

    /** The known SQL. If there is none, or the question rejects it, this caller must find some. */
    Optional<Translation> await(Question question, Deadline deadline) throws SQLException {
      while (true) {
        var earlier = ENTRIES.putIfAbsent(key, promise);
        if (earlier == null) {
          return Optional.empty();
        }
        var known = earlier.isDone() ? earlier.join() : deadline.await(earlier::get);
        if (known.isPresent() && !known.get().isRejectedBy(question)) {
          return known;
        }
        if (known.isPresent() && ENTRIES.replace(key, earlier, promise)) {
          rejected = known;
          return known;
        }
      }
    }

    void found(Translation translation) {
      promise.complete(Optional.of(translation));
      ENTRIES.put(key, promise);
    }

    /** A failure is not shared: the next in line tries for itself, or gets what was known. */
    @Override
    public void close() {
      if (!promise.isDone() && rejected.isEmpty()) {
        ENTRIES.remove(key, promise);
      }
      promise.complete(rejected);
    }
  }

  static void evict(QuestionKey key) {
    ENTRIES.remove(key);
  }
}
