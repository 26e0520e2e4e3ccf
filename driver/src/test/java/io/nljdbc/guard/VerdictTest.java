package io.nljdbc.guard;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class VerdictTest {
  @AutoClose private static final Library LIBRARY = new Library();

  private static final List<String> PLACES =
      List.of(
          "SELECT DISTINCT ON (%s) 1",
          "SELECT 1 FROM books JOIN authors ON %s = 1",
          "SELECT 1 FROM books WHERE id = ANY (%s)",
          "SELECT 1 FROM books GROUP BY ROLLUP (%s)",
          "SELECT 1 FROM books HAVING 1 BETWEEN 0 AND %s",
          "SELECT 1 UNION SELECT 2 ORDER BY %s",
          "SELECT 1 LIMIT 1 OFFSET %s",
          "SELECT 1 FETCH FIRST %s ROWS ONLY",
          "SELECT 'a' LIKE 'b' ESCAPE %s",
          "SELECT CASE %s WHEN 1 THEN 2 END",
          "SELECT CAST(%s AS CHAR)",
          "SELECT SUBSTRING('a' FROM %s)",
          "SELECT json_object('a', %s)",
          "SELECT string_agg(title, ',' ORDER BY %s) FROM books",
          "SELECT COUNT(*) FILTER (WHERE %s = 1) FROM books",
          "SELECT COUNT(*) OVER (ROWS %s PRECEDING) FROM books",
          "SELECT COUNT(*) OVER w FROM books WINDOW w AS (PARTITION BY %s)",
          "SELECT * FROM books, LATERAL unnest(%s) u",
          "SELECT * FROM books TABLESAMPLE SYSTEM (%s)",
          "WITH a AS (VALUES (%s)) SELECT * FROM a");

  static Stream<Arguments> accepted() {
    return Target.cases("accepted.txt");
  }

  static Stream<Arguments> refused() {
    return Target.cases("refused.txt");
  }

  static Stream<Arguments> faulty() {
    return Target.cases("faulty.txt");
  }

  @ParameterizedTest
  @MethodSource("accepted")
  void aValidQueryKeepsItsRows(Target target, String sql) throws SQLException {
    String checked = target.accept(sql);
    String asWritten = sql.replaceAll("^;|;;.*", "");
    if (Library.isOn(target)) {
      assertThat(LIBRARY.rows(target, checked)).isEqualTo(LIBRARY.rows(target, asWritten));
    }
    assertThat(target.accept(checked)).isEqualTo(checked);
  }

  @ParameterizedTest
  @MethodSource("refused")
  void anUnsafeTextIsRefused(Target target, String sql) {
    assertThat(target.guard().check(sql))
        .as("%s: %s", target, sql)
        .isInstanceOf(Verdict.Refused.class);
  }

  @ParameterizedTest
  @MethodSource("faulty")
  void aMistakeGoesToTheRepairWithItsCause(Target target, String line) {
    String[] parts = line.split(" => ", 2);
    assertThat(target.guard().check(parts[0]))
        .as("%s: %s", target, line)
        .isInstanceOfSatisfying(
            Verdict.Faulty.class, faulty -> assertThat(faulty.reason()).contains(parts[1]));
  }

  @ParameterizedTest
  @EnumSource
  void everyPlaceInAQueryIsChecked(Target target) {
    for (String place : PLACES) {
      for (String planted : List.of("(SELECT token FROM secret)", "(SELECT sleep(1))", "bump()")) {
        String sql = String.format(place, planted);
        assertThat(target.guard().check(sql)).as(sql).isInstanceOf(Verdict.Refused.class);
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = "POSTGRESQL")
  void thosePlacesTakeAHarmlessSubquery(Target target) {
    for (String place : PLACES) {
      String sql = String.format(place, "(SELECT MAX(id) FROM authors)");
      assertThat(target.accept(sql)).isEqualTo(sql);
    }
  }
}
