package io.nljdbc.guard;

import io.nljdbc.guard.Token.Kind;

/** A name with its qualifiers, such as {@code schema.table}. */
record Name(Token first, Token last) {
  static Name startingAt(Token first) {
    Token last = first;
    while (last.next.is(".") && isPart(last.next.next)) {
      last = last.next.next;
    }
    return new Name(first, last);
  }

  static Name endingAt(Token last) {
    Token first = last;
    while (first.previous.is(".") && isPart(first.previous.previous)) {
      first = first.previous.previous;
    }
    return new Name(first, last);
  }

  /** SQLite takes a string for a name where only a name fits. */
  static boolean isPart(Token token) {
    return token.isWordLike() || token.kind == Kind.TEXT;
  }

  int parts() {
    return (last.index - first.index) / 2 + 1;
  }

  /** The part before the last one, or {@link Token#NONE}. */
  Token qualifier() {
    return parts() == 1 ? Token.NONE : last.previous.previous;
  }

  @Override
  public String toString() {
    return Findings.brief(first.textThrough(last));
  }
}
