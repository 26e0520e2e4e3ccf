package io.nljdbc.guard;

import static java.util.stream.Collectors.toSet;

import java.util.Set;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.schema.Table;
import net.sf.jsqlparser.statement.Statement;
import net.sf.jsqlparser.statement.Statements;
import net.sf.jsqlparser.statement.select.Select;

/** The second opinion: JSqlParser must find one SELECT, and no table that the rules did not see. */
final class ParserCheck {
  private ParserCheck() {}

  static void check(Query query, Sources sources) {
    Set<String> checked = sources.all().stream().map(s -> Mask.nameOf(s.name())).collect(toSet());
    for (Mask mask : Mask.of(query.tokens())) {
      BoundedParser parser = new BoundedParser(mask.text());
      try {
        inspect(parser.Statements(), checked, query);
      } catch (BoundedParser.Exhausted | StackOverflowError e) {
        query.fault("The query is too intricate to check. Write it with less nesting.");
      } catch (ParseException | RuntimeException e) {
        Token at = mask.originAt(parser.offset());
        Token from = at.previous.exists() ? at.previous : at;
        Token to = at.next.exists() ? at.next : at;
        query.fault("There is a syntax error near: " + Findings.brief(from.textThrough(to)));
      }
      if (!query.findings().isEmpty()) {
        return;
      }
    }
  }

  private static void inspect(Statements statements, Set<String> checked, Query query) {
    if (statements.size() != 1) {
      query.fault("The text is not one query. Write one SELECT.");
    }
    for (Object node : Tree.nodes(statements)) {
      if (node instanceof Statement && !(node instanceof Select)) {
        query.refuse("Only a query may run, and the SQL holds another statement.");
      } else if (node instanceof Table table && !checked.contains(table.getName())) {
        query.fault("A table stands where it cannot be checked. Name tables after FROM or JOIN.");
      }
    }
  }
}
