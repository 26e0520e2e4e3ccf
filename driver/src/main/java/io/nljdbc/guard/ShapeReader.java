package io.nljdbc.guard;

import static java.util.stream.Collectors.joining;

import io.nljdbc.guard.Shape.Field;
import io.nljdbc.guard.Shape.Filter;
import io.nljdbc.guard.Shape.Link;
import io.nljdbc.guard.Shape.Ranking;
import io.nljdbc.guard.Shape.Total;
import io.nljdbc.guard.Token.Kind;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads a {@link Shape} off a query's tokens, and passes over what it does not understand. */
record ShapeReader(Query query, Fields fields) {
  static Shape read(Query query, Sources sources) {
    List<Block> blocks =
        query.tokens().stream().filter(t -> t.is("select")).map(t -> Block.at(t, sources)).toList();
    ShapeReader reader = new ShapeReader(query, new Fields(blocks));
    List<Block> outermost =
        blocks.stream().filter(block -> !block.whole().first().parent.exists()).toList();
    boolean compound =
        query.tokens().stream()
            .anyMatch(t -> t.is("union", "except", "intersect") && !t.parent.exists());
    return new Shape(
        reader.each(reader::link),
        reader.each(reader::filter),
        reader.each(reader::total),
        outermost.size() == 1 && !compound ? reader.ranking(outermost.get(0)) : Optional.empty(),
        query.tokens().stream().filter(ShapeReader::isConstant).map(t -> t.value).toList());
  }

  private <T> List<T> each(Function<Token, Optional<T>> reading) {
    return query.tokens().stream().map(reading).flatMap(Optional::stream).toList();
  }

  private Optional<Link> link(Token equals) {
    if (!equals.is("=") || !isInCondition(equals)) {
      return Optional.empty();
    }
    Optional<Field> right = fields.of(new Span(equals.next, Operands.lastOf(equals.next)));
    return fieldBefore(equals).flatMap(left -> right.map(other -> new Link(left, other)));
  }

  private Optional<Filter> filter(Token constant) {
    if (!isConstant(constant)
        || constant.next.isOperator()
        || constant.next.is("collate")
        || !isInCondition(constant)) {
      return Optional.empty();
    }
    Token operator = constant.previous;
    if (operator.is("(", ",") && constant.parent.previous.is("in")) {
      operator = constant.parent.previous;
    } else if (operator.is("and") && operator.previous.previous.is("between")) {
      operator = operator.previous.previous;
    }
    boolean exact = operator.is("=", "==", "<>", "!=", "in");
    return exact || operator.is("<", ">", "<=", ">=", "between", "like", "ilike")
        ? Optional.of(
            new Filter(
                fieldBefore(operator),
                constant.value,
                constant.kind == Kind.TEXT,
                exact,
                constant.index))
        : Optional.empty();
  }

  private Optional<Total> total(Token function) {
    Token opening = function.next;
    if (!function.is("sum", "avg", "count")
        || !opening.is("(")
        || opening.next.is("distinct")
        || opening.end().next.is("over", "filter")) {
      return Optional.empty();
    }
    List<Optional<Field>> named = fields.in(new Span(opening, opening.end()));
    Optional<Block> block = fields.around(function).stream().findFirst();
    if (block.filter(b -> b.sources().size() > 1).isEmpty()
        || named.stream().anyMatch(Optional::isEmpty)
        || named.stream().map(field -> field.orElseThrow().qualifier()).distinct().count() != 1) {
      return Optional.empty();
    }
    Field field = named.get(0).orElseThrow();
    List<Span> groups =
        block.get().clause("group").map(Span::items).orElse(List.of()).stream()
            .map(block.get()::meaningOf)
            .toList();
    return Optional.of(
        new Total(
            function.textThrough(opening.end()),
            function.syntax,
            field,
            rowsOf(block.get()),
            groups.stream().map(Span::text).toList(),
            groups.stream()
                .flatMap(group -> fields.of(group).stream())
                .anyMatch(group -> group.qualifier().equals(field.qualifier()))));
  }

  private String rowsOf(Block block) {
    Token select = block.whole().first();
    Token first = query.tokens().get(0);
    String with = first.is("with") && !select.parent.exists() ? before(select) : "";
    return with
        + "SELECT 1 FROM "
        + block.clause("from").orElseThrow().text()
        + block.clause("where").map(where -> " WHERE " + where.text()).orElse("");
  }

  private Optional<Ranking> ranking(Block block) {
    Token count =
        block
            .clause("limit")
            .map(Span::last)
            .or(
                () ->
                    block.clause("fetch").filter(f -> f.last().is("only")).map(f -> f.first().next))
            .orElse(Token.NONE);
    if (!count.text.matches("[1-9]\\d{0,2}")
        || count.previous.isOperator()
        || block.clause("order").isEmpty()) {
      return Optional.empty();
    }
    List<Span> keys =
        block.clause("order").get().items().stream()
            .map(item -> block.meaningOf(withoutDirection(item)))
            .toList();
    int limit = Integer.parseInt(count.text);
    Edits edits = new Edits(query.tokens());
    edits.replace(count, String.valueOf(limit + 1));
    edits.append(
        block.clause("select").orElseThrow().last(),
        keys.stream().map(key -> ", " + key.text()).collect(joining()));
    return Optional.of(new Ranking(limit, edits.text(), keys.stream().map(fields::of).toList()));
  }

  private static Span withoutDirection(Span item) {
    Token last = item.last().previous.is("nulls") ? item.last().previous.previous : item.last();
    return new Span(item.first(), last.is("asc", "desc") ? last.previous : last);
  }

  private Optional<Field> fieldBefore(Token operator) {
    Token last = operator.previous.is("not") ? operator.previous.previous : operator.previous;
    return fields.of(new Span(Operands.firstOf(last), last));
  }

  private boolean isInCondition(Token token) {
    return fields.around(token).stream()
        .limit(1)
        .flatMap(block -> Stream.of("from", "where", "having").map(block::clause))
        .flatMap(Optional::stream)
        .anyMatch(clause -> clause.holds(token));
  }

  private String before(Token token) {
    return query.tokens().get(0).textThrough(token.previous) + " ";
  }

  private static boolean isConstant(Token token) {
    return token.kind == Kind.TEXT || token.kind == Kind.NUMBER;
  }
}
