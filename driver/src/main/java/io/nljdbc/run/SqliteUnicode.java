package io.nljdbc.run;

import java.sql.SQLException;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.sqlite.Collation;
import org.sqlite.Function;
import org.sqlite.SQLiteConnection;

/**
 * Letter case beyond ASCII, which SQLite lacks. These have names of their own, because indexes
 * depend on what the engine's {@code lower} and {@code NOCASE} do.
 */
final class SqliteUnicode {
  private SqliteUnicode() {}

  static void register(SQLiteConnection connection) throws SQLException {
    register(connection, "nl_lower", text -> text.toLowerCase(Locale.ROOT));
    register(connection, "nl_upper", text -> text.toUpperCase(Locale.ROOT));
    Collation.create(
        connection,
        "nl_nocase",
        new Collation() {
          @Override
          protected int xCompare(String left, String right) {
            return left.compareToIgnoreCase(right);
          }
        });
  }

  private static void register(SQLiteConnection connection, String name, UnaryOperator<String> map)
      throws SQLException {
    Function function =
        new Function() {
          @Override
          protected void xFunc() throws SQLException {
            String text = value_text(0);
            if (text == null) {
              result();
            } else {
              result(map.apply(text));
            }
          }
        };
    Function.create(connection, name, function, 1, Function.FLAG_DETERMINISTIC);
  }
}
