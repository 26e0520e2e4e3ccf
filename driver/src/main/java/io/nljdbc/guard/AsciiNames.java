package io.nljdbc.guard;

import io.nljdbc.dialect.Dialect;
import io.nljdbc.guard.Token.Kind;

/** Quotes the names that an engine with ASCII identifiers would reject, or take for keywords. */
final class AsciiNames {
  private AsciiNames() {}

  static void quoteOthers(Query query, Dialect dialect) {
    for (Token token : query.tokens()) {
      if (token.kind == Kind.WORD && !token.text.matches("\\w+")) {
        query.edits().replace(token, dialect.quote(token.text));
      }
    }
  }
}
