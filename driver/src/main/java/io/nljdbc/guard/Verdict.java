package io.nljdbc.guard;

/** What the guard makes of a text. */
public sealed interface Verdict {
  /** One query that only reads what it may. */
  record Accepted(CheckedSql sql) implements Verdict {}

  /** A mistake that the model may repair. The reason goes to the model, as a sentence. */
  record Faulty(String reason) implements Verdict {}

  /** Unsafe or out of scope: never run and never retried. The reason goes to the user. */
  record Refused(String reason) implements Verdict {}
}
