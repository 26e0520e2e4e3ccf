package io.nljdbc.guard;

import io.nljdbc.guard.Scope.Relation;
import java.util.List;
import java.util.Optional;

/**
 * What a checked query joins, filters, adds up and ranks, as far as its text makes that plain.
 * Nothing here decides whether a query may run.
 *
 * @param constants the value of every text and number in it
 */
public record Shape(
    List<Link> links,
    List<Filter> filters,
    List<Total> totals,
    Optional<Ranking> ranking,
    List<String> constants) {

  /**
   * A column of a table or view.
   *
   * @param qualifier what the query calls that table, which may be there twice
   */
  public record Field(Relation table, String qualifier, String column) {
    @Override
    public String toString() {
      return table.name() + "." + column;
    }
  }

  /** Two columns that must be equal. */
  public record Link(Field left, Field right) {}

  /**
   * A constant that rows are compared with.
   *
   * @param field the other side, if that is a bare column
   * @param isExact whether the comparison is by =, IN or their opposites
   * @param place tells this constant from the others in the query
   */
  public record Filter(
      Optional<Field> field, String value, boolean isText, boolean isExact, int place) {}

  /**
   * A SUM, AVG or COUNT of all values, in one table of a join.
   *
   * @param function its name in lower case
   * @param rows a query of the rows that are added up: {@code SELECT 1 FROM … WHERE …}
   * @param groups the expressions of GROUP BY
   * @param isGroupedBySelf whether a column of that same table is among them
   */
  public record Total(
      String text,
      String function,
      Field field,
      String rows,
      List<String> groups,
      boolean isGroupedBySelf) {}

  /**
   * The order and the limit of the outermost query.
   *
   * @param longer the query with one more row, and with its sort keys as further columns
   * @param keys for each sort key, the column that it is, if it is a bare one
   */
  public record Ranking(int limit, String longer, List<Optional<Field>> keys) {}
}
