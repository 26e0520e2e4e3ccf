package io.nljdbc.jdbc;

import io.nljdbc.NlException;
import io.nljdbc.NlException.Kind;
import io.nljdbc.ask.Question;
import java.text.Normalizer;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Recognises a question. No SQL statement begins with a question mark, so none is mistaken. */
final class QuestionSyntax {
  private static final int MAX_LENGTH = 4_000;

  private QuestionSyntax() {}

  /** Empty for plain SQL. */
  static Optional<Question> parse(@Nullable String text) throws NlException {
    int mark = text == null ? -1 : questionMark(text);
    if (text == null || mark < 0) {
      return Optional.empty();
    }
    boolean preview = text.startsWith("??", mark);
    String question = trimmed(text, mark + (preview ? 2 : 1));
    if (question.length() > MAX_LENGTH) {
      throw malformed(
          "The question has %d characters, and the limit is %d."
              .formatted(question.length(), MAX_LENGTH));
    }
    if (question.codePoints().noneMatch(Character::isLetterOrDigit)) {
      throw malformed("The question is empty. Write it after the ?, as in ?How many pupils?");
    }
    if (question.startsWith("+")) {
      throw malformed("Follow-ups (?+) are not supported. Ask the whole question after the ?.");
    }
    String clean = Normalizer.normalize(question, Normalizer.Form.NFC).replaceAll("\r\n?", "\n");
    return Optional.of(new Question(clean.replace('\u00A0', ' '), preview));
  }

  static void requirePlain(@Nullable String text) throws NlException {
    if (text != null && questionMark(text) >= 0) {
      throw malformed("A question only returns rows. Pass it to executeQuery or execute.");
    }
  }

  /** The place of a ? that only blanks and comments precede, or -1. Every plain query runs this. */
  private static int questionMark(String text) {
    int at = 0;
    while (at < text.length()) {
      if (isBlank(text.charAt(at))) {
        at++;
      } else if (text.startsWith("--", at) || text.charAt(at) == '#') {
        while (at < text.length() && text.charAt(at) != '\n' && text.charAt(at) != '\r') {
          at++;
        }
      } else if (text.startsWith("/*", at) && text.indexOf("*/", at + 2) > 0) {
        at = text.indexOf("*/", at + 2) + 2;
      } else {
        return text.charAt(at) == '?' ? at : -1;
      }
    }
    return -1;
  }

  private static String trimmed(String text, int from) {
    int start = from;
    int end = text.length();
    while (start < end && isBlank(text.charAt(start))) {
      start++;
    }
    while (start < end && (isBlank(text.charAt(end - 1)) || text.charAt(end - 1) == ';')) {
      end--;
    }
    return text.substring(start, end);
  }

  // Also a byte order mark and the invisible spaces that come along with pasted text.
  private static boolean isBlank(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\uFEFF' || c == '\u200B';
  }

  private static NlException malformed(String message) {
    return new NlException(Kind.BAD_INPUT, message);
  }
}
