package io.nljdbc.cli.terminal;

import org.jline.reader.LineReader;
import org.jline.reader.Reference;
import org.jline.reader.UserInterruptException;
import org.jline.reader.Widget;
import org.jline.terminal.Attributes;
import org.jline.terminal.Attributes.ControlChar;
import org.jline.terminal.Terminal;

/**
 * Ctrl-C as an ordinary key. As a signal it would go to the whole process group, and end the
 * embedded model's process too.
 */
final class CtrlC {
  static final char KEY = 3;

  private static final int NO_KEY = 0;
  private static final Reference DROP_LINE = new Reference("drop-line");

  private CtrlC() {}

  /** Lasts until the terminal is closed. At the prompt, the key drops the line being typed. */
  static void readAsKey(LineReader reader) {
    Terminal terminal = reader.getTerminal();
    Attributes attributes = terminal.getAttributes();
    attributes.setControlChar(ControlChar.VINTR, NO_KEY);
    terminal.setAttributes(attributes);
    Widget dropLine =
        () -> {
          throw new UserInterruptException(reader.getBuffer().toString());
        };
    // By name, or a list of completions would swallow the key.
    reader.getWidgets().put(DROP_LINE.name(), dropLine);
    reader.getKeyMaps().values().forEach(keys -> keys.bind(DROP_LINE, String.valueOf(KEY)));
  }
}
