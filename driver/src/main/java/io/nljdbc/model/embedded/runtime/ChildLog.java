package io.nljdbc.model.embedded.runtime;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What the child prints. Only llama.cpp's log tells how many tokens were cached and written, and
 * thereby whether a reply was cut off; the binding passes on neither.
 */
final class ChildLog {
  private static final Logger LOGGER = System.getLogger(ChildLog.class.getPackageName());
  private static final int LINES_KEPT = 8;
  private static final int LINE_LENGTH = 200;
  private static final Pattern KEPT = Pattern.compile("\\| kv cache rm \\[(\\d+), end\\)");
  private static final Pattern ENDED = Pattern.compile("\\| stop processing: n_past = (\\d+)");

  /**
   * The runtime's account of one reply.
   *
   * @param read the tokens of the prompt and the reply, but for the reply's last one
   */
  record Usage(int cached, int read) {}

  private final Consumer<Usage> listener;
  private final Deque<String> lastLines = new ArrayDeque<>();
  private int cached = Integer.MAX_VALUE;

  ChildLog(Consumer<Usage> listener) {
    this.listener = listener;
  }

  synchronized void add(String line) {
    if (line.isBlank()) {
      return;
    }
    LOGGER.log(Level.TRACE, line);
    lastLines.add(line.substring(0, Math.min(line.length(), LINE_LENGTH)));
    if (lastLines.size() > LINES_KEPT) {
      lastLines.remove();
    }
    Matcher kept = KEPT.matcher(line);
    Matcher ended = ENDED.matcher(line);
    if (kept.find()) {
      // A long prompt is read in batches, with a line for each.
      cached = Math.min(cached, Integer.parseInt(kept.group(1)));
    } else if (ended.find()) {
      listener.accept(new Usage(cached, Integer.parseInt(ended.group(1))));
      cached = Integer.MAX_VALUE;
    }
  }

  synchronized String lastOutput() {
    return String.join("\n", lastLines);
  }
}
