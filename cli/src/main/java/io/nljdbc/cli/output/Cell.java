package io.nljdbc.cli.output;

import java.math.BigDecimal;

/** One value of a row, the same whichever database it came from. */
record Cell(Kind kind, String text) {
  static final Cell NULL = new Cell(Kind.NULL, "NULL");

  enum Kind {
    NULL,
    BOOLEAN,
    NUMBER,
    TEXT
  }

  static Cell ofText(String text) {
    return new Cell(Kind.TEXT, text);
  }

  /** Every digit and no exponent. NaN and the infinities become text, as JSON lacks them. */
  static Cell ofNumber(Number number) {
    boolean isFloating = number instanceof Double || number instanceof Float;
    return isFloating && !Double.isFinite(number.doubleValue())
        ? ofText(number.toString())
        : new Cell(Kind.NUMBER, new BigDecimal(number.toString()).toPlainString());
  }
}
