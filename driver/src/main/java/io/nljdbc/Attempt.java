package io.nljdbc;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * One query that the model wrote.
 *
 * @param sql the query as the model wrote it
 * @param error why it was refused or failed; null for the one that was accepted
 */
public record Attempt(String sql, @Nullable String error) implements Serializable {}
