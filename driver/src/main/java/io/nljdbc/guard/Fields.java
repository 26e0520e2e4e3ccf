package io.nljdbc.guard;

import io.nljdbc.guard.Shape.Field;
import io.nljdbc.guard.Sources.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Tells which table's column a name means, where there can be no doubt. */
record Fields(List<Block> blocks) {
  Optional<Field> of(Span operand) {
    return operand.isName() ? of(new Name(operand.first(), operand.last())) : Optional.empty();
  }

  /** The columns that an expression names. Empty for each name that is not surely one. */
  List<Optional<Field>> in(Span expression) {
    return expression
        .tokens()
        .filter(token -> token.isName() && !token.next.is(".", "("))
        .filter(token -> !token.previous.is("as", "::") && !token.is("null", "true", "false"))
        .map(token -> of(Name.endingAt(token)))
        .toList();
  }

  /** The blocks that hold a token, the innermost first. */
  List<Block> around(Token token) {
    List<Block> around = new ArrayList<>();
    blocks.stream().filter(block -> block.whole().holds(token)).forEach(b -> around.add(0, b));
    return around;
  }

  private Optional<Field> of(Name name) {
    for (Block block : around(name.last())) {
      List<Source> meant =
          block.sources().stream().filter(source -> mayHave(source, name)).toList();
      if (!meant.isEmpty()) {
        return meant.size() == 1 ? field(meant.get(0), name.last()) : Optional.empty();
      }
    }
    return Optional.empty();
  }

  private static boolean mayHave(Source source, Name name) {
    return name.parts() > 1
        ? qualifier(source).value.equalsIgnoreCase(name.qualifier().value)
        : source.relation().isEmpty() || field(source, name.last()).isPresent();
  }

  private static Optional<Field> field(Source source, Token name) {
    return source
        .relation()
        .flatMap(
            table ->
                table.columns().stream()
                    .filter(name.value::equalsIgnoreCase)
                    .findFirst()
                    .map(column -> new Field(table, qualifier(source).text, column)));
  }

  private static Token qualifier(Source source) {
    return source.alias().exists() ? source.alias() : source.name();
  }
}
