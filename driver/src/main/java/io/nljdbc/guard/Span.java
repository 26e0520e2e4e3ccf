package io.nljdbc.guard;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A run of tokens, with both of its ends. */
record Span(Token first, Token last) {
  Stream<Token> tokens() {
    return Stream.iterate(first, t -> t.exists() && t.index <= last.index, t -> t.next);
  }

  /** Its tokens, each bracket and CASE standing for all that it holds. */
  Stream<Token> outermost() {
    return Stream.iterate(first, t -> t.exists() && t.index <= last.index, t -> t.end().next);
  }

  /** The parts between its own commas. */
  List<Span> items() {
    List<Span> items = new ArrayList<>();
    Token start = first;
    for (Token comma : outermost().filter(token -> token.is(",")).toList()) {
      items.add(new Span(start, comma.previous));
      start = comma.next;
    }
    items.add(new Span(start, last));
    return items;
  }

  boolean holds(Token token) {
    return first.index <= token.index && token.index <= last.index;
  }

  boolean isName() {
    return first.isName() && Name.startingAt(first).last() == last;
  }

  String text() {
    return first.textThrough(last);
  }
}
