package io.nljdbc.cli.output;

import java.io.IOException;
import java.io.Writer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Spells out the characters with which a stored value or a model could steer a terminal. */
public final class Harmless {
  /** Control characters, line separators, and overrides of the writing direction. */
  private static final String STEERING = "\\p{Cc}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069";

  private static final Pattern IN_LINE = Pattern.compile("[" + STEERING + "]");
  private static final Pattern IN_LINES = Pattern.compile("[" + STEERING + "&&[^\\n\\t]]");

  private Harmless() {}

  /** The text on one line. */
  public static String line(String text) {
    return escape(IN_LINE, text);
  }

  /** The text with its line breaks and tabs kept. */
  public static String lines(String text) {
    return escape(IN_LINES, text.replace("\r\n", "\n"));
  }

  /** Passes on what it is given as {@link #lines}. */
  public static Writer writer(Writer target) {
    return new Writer() {
      @Override
      public void write(char[] text, int offset, int length) throws IOException {
        target.write(lines(new String(text, offset, length)));
      }

      @Override
      public void flush() throws IOException {
        target.flush();
      }

      @Override
      public void close() throws IOException {
        target.close();
      }
    };
  }

  private static String escape(Pattern steering, String text) {
    return steering
        .matcher(text)
        .replaceAll(found -> Matcher.quoteReplacement(spell(found.group().charAt(0))));
  }

  private static String spell(char character) {
    return switch (character) {
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      case '\t' -> "\\t";
      default -> "\\u%04x".formatted((int) character);
    };
  }
}
