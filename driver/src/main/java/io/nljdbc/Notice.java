package io.nljdbc;

/**
 * Something that the reader of an answer should know.
 *
 * @param kind a stable word for programs to match, such as {@code repair} or {@code cut}
 * @param text the explanation, for people
 */
public record Notice(String kind, String text) {
  /** The notice as a Statement warning shows it: the kind, a colon, and the text. */
  public String message() {
    return kind + ": " + text;
  }
}
