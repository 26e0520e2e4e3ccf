package io.nljdbc.cli.terminal;

import java.util.List;
import org.jline.reader.Candidate;
import org.jline.reader.EOFError;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReader.Option;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.Parser.ParseContext;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jspecify.annotations.Nullable;

/** Reads lines with editing, history and completion. */
public final class LineEditor {
  /** What Tab may offer for a word. The editor picks those that match it. */
  public interface Vocabulary {
    List<String> choices(String before, String word);
  }

  private final LineReader reader;

  public LineEditor(Terminal terminal, Vocabulary vocabulary, @Nullable HistoryFile history) {
    reader =
        LineReaderBuilder.builder()
            .terminal(terminal)
            .parser(
                (line, cursor, context) -> {
                  if (context == ParseContext.ACCEPT_LINE && line.endsWith("\\")) {
                    throw new EOFError(-1, -1, "The line goes on");
                  }
                  return WordAtCursor.in(line, Math.min(cursor, line.length()));
                })
            .completer(
                (unused, line, candidates) -> {
                  WordAtCursor at = WordAtCursor.in(line.line(), line.cursor());
                  vocabulary
                      .choices(at.before(), at.word())
                      .forEach(choice -> candidates.add(new Candidate(choice)));
                })
            // Left on, it takes the ! of ?!question for a reference to the history.
            .option(Option.DISABLE_EVENT_EXPANSION, true)
            .option(Option.HISTORY_TIMESTAMPED, false)
            .option(Option.CASE_INSENSITIVE, true)
            .option(Option.COMPLETE_MATCHER_TYPO, false)
            .option(Option.INSERT_TAB, false)
            .variable(LineReader.SECONDARY_PROMPT_PATTERN, "  > ")
            .build();
    CtrlC.readAsKey(reader);
    if (history != null) {
      reader.setVariable(LineReader.HISTORY_FILE, history.path());
    }
  }

  /** Empty after Ctrl-C, and null after Ctrl-D. */
  public @Nullable String read() {
    try {
      return reader.readLine("nl> ").replace("\\\n", "\n");
    } catch (UserInterruptException dropped) {
      return "";
    } catch (EndOfFileException left) {
      return null;
    }
  }

  /** Gives back the keys that were pressed while no line was being read. */
  public void typeAhead(String keys) {
    reader.runMacro(keys);
  }
}
