package io.nljdbc.cli;

/**
 * A question as the driver takes it.
 *
 * @param text begins with a question mark
 */
record Question(String text) {
  private static final char UNDECODABLE = '\uFFFD';

  /** Checked here so that nobody waits for a download to learn that the question is unusable. */
  static Question typed(String typed) {
    String text = typed.replace("\uFEFF", "").strip();
    if (text.replace('?', ' ').isBlank()) {
      throw new Misuse("Give a question, as in: nl \"How many pupils are there?\"");
    }
    if (text.indexOf(UNDECODABLE) >= 0) {
      throw new Misuse("The question is not readable as UTF-8. Switch the terminal to UTF-8.");
    }
    return new Question(text.startsWith("?") ? text : "?" + text);
  }

  boolean isPreview() {
    return text.startsWith("??");
  }
}
