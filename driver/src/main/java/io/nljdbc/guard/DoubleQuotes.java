package io.nljdbc.guard;

import io.nljdbc.dialect.Dialect;
import io.nljdbc.dialect.Trait;
import io.nljdbc.guard.Sources.Source;
import io.nljdbc.guard.Token.Clause;
import io.nljdbc.guard.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Decides for each {@code "word"} whether it is a name or a text, and writes it so that the engine
 * has no choice. Left alone, SQLite and MySQL read a misspelt column as text.
 */
final class DoubleQuotes {
  private static final Set<String> HIDDEN_COLUMNS = Set.of("rowid", "oid", "_rowid_");

  private final Query query;
  private final Sources sources;
  private final Dialect dialect;
  private final Map<String, List<Token>> aliases = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final boolean hasUnlistedColumns;

  private DoubleQuotes(Query query, Sources sources, Dialect dialect) {
    this.query = query;
    this.sources = sources;
    this.dialect = dialect;
    for (Token token : query.tokens()) {
      if (declaresColumn(token)) {
        aliases.computeIfAbsent(token.value, name -> new ArrayList<>()).add(token);
      }
    }
    hasUnlistedColumns =
        sources.all().stream().anyMatch(Source::isFunction)
            || query.tokens().stream().anyMatch(token -> token.is("values"));
  }

  static void settle(Query query, Sources sources, Dialect dialect) {
    DoubleQuotes quotes = new DoubleQuotes(query, sources, dialect);
    query.tokens().stream().filter(t -> t.kind == Kind.DOUBLE_QUOTED).forEach(quotes::settle);
  }

  private void settle(Token token) {
    if (isTextBySyntax(token)) {
      query.edits().replace(token, Quotes.asText(token.value));
    } else if (isNameBySyntax(token)) {
      // Only where backslashes escape is there a mode that would read these quotes differently.
      if (query.has(Trait.BACKSLASH_ESCAPES)) {
        query.edits().replace(token, dialect.quote(token.value));
      }
    } else if (namesColumn(token)) {
      query.edits().replace(token, dialect.quote(token.value));
    } else if (isComparedWithColumn(token)
        || token.value.chars().noneMatch(Character::isLetterOrDigit)) {
      query.edits().replace(token, Quotes.asText(token.value));
    } else if (hasUnlistedColumns) {
      query.edits().replace(token, dialect.quote(token.value));
    } else {
      query.fault("There is no column " + token + ". If it is text, put it in single quotes.");
    }
  }

  private static boolean isTextBySyntax(Token token) {
    Token before = token.previous;
    return before.is("escape", "->", "->>")
        || (before.is("separator", "path") && before.clause != Clause.SELECT);
  }

  private static boolean isNameBySyntax(Token token) {
    return token.startsTable
        || token.previous.is("as", ".", "collate", "over", "window")
        || token.previous.endsOperand()
        || token.previous.previous.begins("indexed", "by")
        || token.next.is(".", "(")
        || token.next.begins("as", "(")
        || token.clause == Clause.WITH
        || token.previous.previous.begins("over", "(")
        || token.parent.previous.is("using")
        || isInColumnList(token);
  }

  private static boolean declaresColumn(Token token) {
    return Name.isPart(token)
        && !token.isKeyword()
        && (isInColumnList(token)
            || (token.clause == Clause.SELECT
                && (token.previous.is("as") || token.previous.endsOperand())));
  }

  private static boolean isInColumnList(Token token) {
    Token owner = token.parent.previous;
    return owner.isName()
        && (owner.clause == Clause.WITH
            || (owner.clause == Clause.FROM && owner.previous.is("as", ")")))
        && !owner.is("materialized")
        && token.previous.is("(", ",");
  }

  private boolean namesColumn(Token token) {
    return sources.hasColumn(token)
        || HIDDEN_COLUMNS.contains(token.lowerValue())
        || aliases.getOrDefault(token.value, List.of()).stream()
            .anyMatch(alias -> !isInSameList(token, alias));
  }

  // A select list does not see its own aliases, as in: SUM(sex = "male") AS male.
  private static boolean isInSameList(Token token, Token alias) {
    for (Token holder = token; holder.exists(); holder = holder.parent) {
      if (holder.clauseStart == alias.clauseStart) {
        return true;
      }
    }
    return false;
  }

  private boolean isComparedWithColumn(Token value) {
    Token before = value.previous;
    Token after = value.next;
    if (before.is("(", ",") && after.is(")", ",") && value.parent.previous.is("in")) {
      return hasColumnBefore(value.parent.previous);
    }
    if (isComparison(after) && !before.isOperator()) {
      Token last = Operands.lastOf(after.next);
      return Name.endingAt(last).first() == after.next && hasColumn(after.next, last);
    }
    if (after.isOperator() && !after.is("||")) {
      return false;
    }
    if (before.is("and")) {
      Token between = Operands.firstOf(before.previous).previous;
      return between.is("between") && hasColumnBefore(between);
    }
    if (before.is("when")) {
      Token start = before;
      while (start.exists() && !start.is("case")) {
        start = start.start().previous;
      }
      return !start.next.is("when") && hasColumn(start.next, Operands.lastOf(start.next));
    }
    Token operator = before.is("not") ? before.previous : before;
    return (isComparison(operator)
            || operator.is("like", "glob", "regexp", "rlike", "match", "is", "between"))
        && hasColumnBefore(operator);
  }

  private static boolean isComparison(Token token) {
    return token.is("=", "==", "<>", "!=", "<", ">", "<=", ">=", "<=>");
  }

  private boolean hasColumnBefore(Token operator) {
    Token last = operator.previous.is("not") ? operator.previous.previous : operator.previous;
    return hasColumn(Operands.firstOf(last), last);
  }

  private boolean hasColumn(Token first, Token last) {
    for (Token token = first; token.exists() && token.index <= last.index; token = token.next) {
      if (token.isName() && (token.previous.is(".") || namesColumn(token))) {
        return true;
      }
    }
    return false;
  }
}
