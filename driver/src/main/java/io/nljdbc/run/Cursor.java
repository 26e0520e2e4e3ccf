package io.nljdbc.run;

import static java.sql.ResultSet.CONCUR_READ_ONLY;
import static java.sql.ResultSet.TYPE_FORWARD_ONLY;
import static java.sql.ResultSet.TYPE_SCROLL_INSENSITIVE;

import io.nljdbc.NlException;
import io.nljdbc.NlException.Kind;
import io.nljdbc.Notice;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one running query. It reads one row ahead, because some errors appear only with the
 * first row and those too must reach the repair.
 */
public final class Cursor implements AutoCloseable {
  private static final int MAX_BUFFERED_ROWS = 10_000;

  private final Session session;
  private final Engine engine;
  private final String sql;
  private final RowOptions options;
  private final Deadline deadline;
  private final Deadline.Brake brake;
  private final List<Notice> notices = new CopyOnWriteArrayList<>();

  private Fence fence = Fence.NONE;
  private volatile @Nullable Statement statement;
  private @Nullable ResultSet rows;
  private boolean streaming;
  private boolean drained;
  private boolean empty;
  private boolean ended;
  private long position;
  private long batchEnd;

  private Cursor(
      Session session, Engine engine, String sql, RowOptions options, Deadline deadline) {
    this.session = session;
    this.engine = engine;
    this.sql = sql;
    this.options = options;
    this.deadline = deadline;
    this.batchEnd = options.fetchSize();
    this.brake = session.brake(() -> statement);
  }

  static Cursor open(
      Session session, Engine engine, String sql, RowOptions options, Deadline deadline)
      throws SQLException {
    Cursor cursor = new Cursor(session, engine, sql, options, deadline);
    synchronized (session) {
      try {
        deadline.during(cursor.brake, cursor::start);
        // An engine may answer a stopped query with the rows that it had so far.
        deadline.check();
        cursor.settleFence();
      } catch (SQLException | RuntimeException e) {
        ((SqlAction) cursor::release).runAfter(e);
        throw e;
      }
    }
    deadline.firstRowArrived();
    return cursor;
  }

  /** The delegate's rows. Unless they scroll, only {@link #next} may move them. */
  public ResultSet rows() {
    return Objects.requireNonNull(rows);
  }

  public boolean scrolls() {
    return options.scrolls();
  }

  /** The number of the current row; zero before the first and after the last. */
  public long row() {
    return ended ? 0 : position;
  }

  public boolean isBeforeFirst() {
    return !empty && position == 0;
  }

  public boolean isAfterLast() {
    return !empty && ended;
  }

  public boolean isAtLimit() {
    return position > 0 && position == options.maxRows();
  }

  /** Cuts that have come to light so far. */
  public List<Notice> notices() {
    return List.copyOf(notices);
  }

  public synchronized boolean next() throws SQLException {
    if (ended) {
      return false;
    }
    try {
      boolean found = position == 0 ? !empty : deadline.during(brake, this::fetch);
      deadline.check();
      ended = !found || isCut();
      if (ended) {
        deadline.close();
      } else {
        position++;
      }
      return !ended;
    } catch (SQLException e) {
      ((SqlAction) this::release).runAfter(e);
      deadline.close();
      throw explained(e);
    }
  }

  /** Lets go of the server after a cancel. A later {@link #next} reports the cancel. */
  public synchronized void stopStreaming() throws SQLException {
    if (streaming && !drained) {
      release();
    }
  }

  @Override
  public void close() throws SQLException {
    if (deadline.isWaiting()) {
      deadline.stop("Stopped, because the result set was closed.");
    }
    synchronized (this) {
      try (deadline) {
        // A client that set the limit itself may not ask for the row behind it.
        if (statement != null && isAtLimit() && !ended) {
          peekPastLimit();
        }
        deadline.stop("The result set is closed.");
        release();
      }
    }
  }

  private boolean start() throws SQLException {
    fence = engine.fence();
    engine.requireOneQuery(sql);
    // One more than the limit, to learn whether the limit cuts anything.
    int limit = options.maxRows();
    int wanted = limit == 0 || limit == Integer.MAX_VALUE ? 0 : limit + 1;
    if (options.scrolls()) {
      if (!fitsInBuffer(options.type(), wanted == 0 ? Integer.MAX_VALUE : limit)) {
        noteCut();
        execute(options.type(), 0, limit);
      }
    } else if (options.fetchSize() > 0 && engine.ignoresFetchSize()) {
      // Connector/J's only stream blocks the connection, so it is kept for results that need it.
      streaming = !fitsInBuffer(TYPE_SCROLL_INSENSITIVE, MAX_BUFFERED_ROWS);
      if (streaming) {
        // After a statement with a limit, the delegate goes back to the server's default limit.
        Fence spent = fence;
        fence = Fence.NONE;
        spent.remove();
        fence = engine.fence();
        execute(TYPE_FORWARD_ONLY, Integer.MIN_VALUE, wanted);
      }
    } else {
      streaming = engine.streams(options);
      execute(TYPE_FORWARD_ONLY, options.fetchSize(), wanted);
    }
    if (!streaming) {
      noteOmissions();
    }
    empty = !options.scrolls() && !fetch();
    return true;
  }

  private boolean fitsInBuffer(int type, int maxRows) throws SQLException {
    execute(type, 0, maxRows == Integer.MAX_VALUE ? 0 : maxRows + 1);
    boolean fits = !rows().last() || rows().getRow() <= maxRows;
    rows().beforeFirst();
    return fits;
  }

  private void execute(int type, int fetchSize, int maxRows) throws SQLException {
    if (statement != null) {
      statement.close();
      rows = null;
    }
    Statement created =
        options.parameters().isPresent()
            ? engine.connection.prepareStatement(sql, type, CONCUR_READ_ONLY)
            : engine.connection.createStatement(type, CONCUR_READ_ONLY);
    statement = created;
    created.setFetchSize(fetchSize);
    created.setMaxRows(maxRows);
    if (options.maxFieldSize() > 0) {
      created.setMaxFieldSize(options.maxFieldSize());
    }
    if (options.parameters().isPresent()) {
      options.parameters().get().bindTo((PreparedStatement) created);
      rows = ((PreparedStatement) created).executeQuery();
    } else {
      created.setEscapeProcessing(false);
      rows = created.executeQuery(sql);
    }
  }

  private void settleFence() throws SQLException {
    Fence raised = fence;
    if (streaming) {
      fence = raised.keepForRows();
    } else {
      fence = Fence.NONE;
      raised.remove();
    }
  }

  private boolean fetch() throws SQLException {
    drained = true;
    if (advance()) {
      drained = false;
    } else if (streaming) {
      noteOmissions();
    }
    return !drained;
  }

  private boolean advance() throws SQLException {
    if (!streaming || position == 0 || position != batchEnd) {
      return rows().next();
    }
    batchEnd += rows().getFetchSize();
    return engine.nextBatch(rows());
  }

  private boolean isCut() {
    if (isAtLimit()) {
      noteCut();
    }
    return isAtLimit();
  }

  private void peekPastLimit() {
    try {
      var unused = next();
    } catch (SQLException e) {
      noteCut();
    }
  }

  private void noteCut() {
    notices.add(
        new Notice(
            "cut",
            "Only the first %d rows are returned. Raise nl.maxRows or the client's row limit."
                .formatted(options.maxRows())));
  }

  private void noteOmissions() throws SQLException {
    notices.addAll(engine.omissions(Objects.requireNonNull(statement)));
  }

  private void release() throws SQLException {
    synchronized (session) {
      Statement open = statement;
      Fence raised = fence;
      statement = null;
      fence = Fence.NONE;
      try (open) {
        if (open != null && rows != null) {
          closeRows(rows);
        }
      } finally {
        raised.remove();
      }
    }
  }

  // The rows first: closing MariaDB's statement would read them all into memory.
  private void closeRows(ResultSet result) throws SQLException {
    boolean abandoned = streaming && !drained;
    try (result) {
      if (abandoned) {
        engine.abandon();
      }
    } catch (SQLException e) {
      // An abandoned stream ends with the error that it was stopped.
      if (!abandoned || Failures.isLostConnection(e)) {
        throw e;
      }
    }
  }

  private SQLException explained(SQLException failure) {
    if (failure instanceof NlException stop) {
      return new NlException(stop.kind(), stop.getMessage() + "\nSQL: " + sql);
    }
    if (Failures.isLostConnection(failure)) {
      return failure;
    }
    return new NlException(
        Kind.FAILED,
        "The query failed after %d rows, so the answer is incomplete: %s\nSQL: %s"
            .formatted(position, failure.getMessage(), sql),
        failure);
  }
}
