package io.nljdbc.ask;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.nljdbc.Notice;
import io.nljdbc.guard.CheckedSql;
import io.nljdbc.run.Deadline;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * The SQL of recent questions, shared by all connections, so that a tool that runs a question again
 * to scroll, count or export gets the same SQL.
 */
final class SqlCache {

  /** SQL that worked, with what its readers must be told again. */
  record Entry(CheckedSql sql, List<Notice> notices) {
    Entry {
      notices = List.copyOf(notices);
    }
  }

  private static final AsyncCache<QuestionKey, Optional<Entry>> ENTRIES =
      Caffeine.newBuilder().maximumSize(1_000).executor(Runnable::run).buildAsync();

  private SqlCache() {}

  /** One caller's right to translate a question, while those with the same question wait. */
  static final class Turn implements AutoCloseable {
    private final QuestionKey key;
    private final CompletableFuture<Optional<Entry>> promise = new CompletableFuture<>();

    Turn(QuestionKey key) {
      this.key = key;
    }

    /** The known SQL, or empty once it is this caller's turn to find some. */
    Optional<Entry> await(Deadline deadline) throws SQLException {
      while (true) {
        var earlier = ENTRIES.asMap().putIfAbsent(key, promise);
        if (earlier == null) {
          return Optional.empty();
        }
        Optional<Entry> entry = earlier.isDone() ? earlier.join() : deadline.await(earlier::get);
        if (entry.isPresent()) {
          return entry;
        }
      }
    }

    void found(Entry entry) {
      promise.complete(Optional.of(entry));
      ENTRIES.put(key, promise);
    }

    /** A failure is not shared: the next in line tries for itself. */
    @Override
    public void close() {
      if (!promise.isDone()) {
        ENTRIES.asMap().remove(key, promise);
        promise.complete(Optional.empty());
      }
    }
  }

  static void evict(QuestionKey key) {
    ENTRIES.synchronous().invalidate(key);
  }
}
