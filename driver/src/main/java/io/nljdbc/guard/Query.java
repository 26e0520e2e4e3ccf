package io.nljdbc.guard;

import io.nljdbc.dialect.Trait;
import java.util.List;
import java.util.Set;

/** One text on its way through the guard: what it holds, what is wrong, and what to change. */
record Query(
    List<Token> tokens,
    List<CommonTable> commonTables,
    Set<Trait> traits,
    Findings findings,
    Edits edits) {
  static Query read(String sql, Set<Trait> traits) {
    Findings findings = new Findings();
    List<Token> tokens = Lexer.read(sql, traits, findings);
    Outline.link(tokens, traits, findings);
    return new Query(tokens, CommonTable.findAll(tokens), traits, findings, new Edits(tokens));
  }

  boolean has(Trait trait) {
    return traits.contains(trait);
  }

  void refuse(String reason) {
    findings.refuse(reason);
  }

  void fault(String reason) {
    findings.fault(reason);
  }
}
