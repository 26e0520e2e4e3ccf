package io.nljdbc.guard;

import io.nljdbc.dialect.Dialect;
import io.nljdbc.guard.Token.Clause;

/** Gives a rewritten result column the label that it had as the model wrote it. */
final class Labels {
  private Labels() {}

  static void keep(Query query, Dialect dialect) {
    for (Token token : query.tokens()) {
      if (token.is("select") && showsLabels(token.parent)) {
        Token first = token.next.is("distinct", "all") ? token.next.next : token.next;
        while (first.clauseStart == token) {
          Token last = lastOfItem(first);
          if (isRewritten(first, last, query.edits()) && !hasOwnLabel(first, last)) {
            query.edits().append(last, " AS " + dialect.quote(first.textThrough(last)));
          }
          first = last.next.is(",") ? last.next.next : Token.NONE;
        }
      }
    }
  }

  private static boolean showsLabels(Token parent) {
    return !parent.exists() || parent.startsTable || parent.clause == Clause.WITH;
  }

  private static Token lastOfItem(Token first) {
    Token last = first.end();
    while (last.next.clauseStart == first.clauseStart && !last.next.is(",")) {
      last = last.next.end();
    }
    return last;
  }

  private static boolean isRewritten(Token first, Token last, Edits edits) {
    for (Token token = first; token != last.next; token = token.next) {
      if (edits.changed(token)) {
        return true;
      }
    }
    return false;
  }

  private static boolean hasOwnLabel(Token first, Token last) {
    boolean alias =
        Name.isPart(last)
            && !last.is("end", "isnull", "notnull")
            && (last.previous.is("as")
                || (last.previous.endsOperand() && !last.previous.is("over")));
    // Only the outermost query has COLLATE in its labels.
    boolean collated = last.previous.is("collate") && first.parent.exists();
    return alias || isColumn(first, collated ? last.previous.previous : last);
  }

  private static boolean isColumn(Token first, Token last) {
    boolean parenthesised = first.is("(") && first.partner == last;
    return parenthesised
        ? isColumn(first.next, last.previous)
        : Name.startingAt(first).last() == last;
  }
}
