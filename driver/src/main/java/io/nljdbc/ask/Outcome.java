package io.nljdbc.ask;

import io.nljdbc.Answer;
import io.nljdbc.run.Cursor;
import org.jspecify.annotations.Nullable;

/**
 * An answered question.
 *
 * @param cursor its rows; null for a preview
 * @param onFailure to call if the rows fail later, so that the SQL is not used again
 */
public record Outcome(Answer answer, @Nullable Cursor cursor, Runnable onFailure) {}
