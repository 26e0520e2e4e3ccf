package io.nljdbc;

import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A failure of the driver itself. Its SQLState is of class {@code NL}, so that pools and SQL tools
 * do not mistake it for a lost database.
 */
public final class NlException extends SQLException {
  private static final long serialVersionUID = 1L;

  /** What went wrong, one SQLState each. */
  public enum Kind {
    /** Unsafe or out of scope. Never run, never retried. */
    REFUSED("NL001"),
    /** Still failing after the repair. */
    FAILED("NL002"),
    /** Not answerable from this database, or ambiguous. */
    UNANSWERABLE("NL003"),
    /** The model is unavailable, or its reply is unusable. */
    MODEL_UNAVAILABLE("NL004"),
    /** A bad setting or a malformed question. */
    BAD_INPUT("NL005"),
    /** Timed out or cancelled. */
    STOPPED("NL006");

    private final String sqlState;

    Kind(String sqlState) {
      this.sqlState = sqlState;
    }

    public String sqlState() {
      return sqlState;
    }
  }

  private final Kind kind;
  private final Attempt[] attempts;

  public NlException(Kind kind, String message) {
    this(kind, message, null);
  }

  public NlException(Kind kind, String message, @Nullable Throwable cause) {
    this(kind, message, cause, List.of());
  }

  public NlException(Kind kind, String message, @Nullable Throwable cause, List<Attempt> attempts) {
    super(message, kind.sqlState(), cause);
    this.kind = kind;
    this.attempts = attempts.toArray(Attempt[]::new);
  }

  public Kind kind() {
    return kind;
  }

  /** The SQL that the model wrote before this failure, oldest first. */
  public List<Attempt> attempts() {
    return List.of(attempts);
  }
}
