package io.nljdbc.cli.terminal;

import java.util.List;
import org.jline.reader.CompletingParsedLine;

/** A line split for completion. JLine's own parser takes "who's" for an open quote. */
record WordAtCursor(String line, int cursor, int start, int end) implements CompletingParsedLine {
  static WordAtCursor in(String line, int cursor) {
    int start = cursor;
    while (start > 0 && isInWord(line.charAt(start - 1))) {
      start--;
    }
    int end = cursor;
    while (end < line.length() && isInWord(line.charAt(end))) {
      end++;
    }
    return new WordAtCursor(line, cursor, start, end);
  }

  private static boolean isInWord(char character) {
    return Character.isLetterOrDigit(character) || "_$./".indexOf(character) >= 0;
  }

  String before() {
    return line.substring(0, start);
  }

  @Override
  public String word() {
    return line.substring(start, end);
  }

  @Override
  public int wordCursor() {
    return cursor - start;
  }

  @Override
  public int wordIndex() {
    return 0;
  }

  @Override
  public List<String> words() {
    return List.of(word());
  }

  @Override
  public CharSequence escape(CharSequence candidate, boolean complete) {
    return candidate;
  }

  @Override
  public int rawWordCursor() {
    return wordCursor();
  }

  @Override
  public int rawWordLength() {
    return end - start;
  }
}
