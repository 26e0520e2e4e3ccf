package io.nljdbc.cli.terminal;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jline.terminal.Attributes;
import org.jline.terminal.Terminal;
import org.jline.terminal.Terminal.Signal;
import org.jline.terminal.Terminal.SignalHandler;
import org.jline.utils.NonBlockingReader;

/** Minds the terminal while one line is at work: turns the indicator, and listens for Ctrl-C. */
public final class Watch implements AutoCloseable {
  private static final long TICK_MILLIS = 100;

  private final Terminal terminal;
  private final Indicator indicator;
  private final LineEditor editor;
  private final Runnable cancel;
  private final Attributes before;
  private final SignalHandler onResumeBefore;
  private final StringBuilder typedAhead = new StringBuilder();
  private final CompletableFuture<Void> watching;
  private volatile boolean isOver;

  /** After Ctrl-C, {@code cancel} runs at each tick: one that comes before the query is lost. */
  public Watch(Terminal terminal, Indicator indicator, LineEditor editor, Runnable cancel) {
    this.terminal = terminal;
    this.indicator = indicator;
    this.editor = editor;
    this.cancel = cancel;
    before = terminal.enterRawMode();
    Attributes raw = terminal.getAttributes();
    // After Ctrl-Z and fg, the terminal comes back as the user's shell had it.
    onResumeBefore = terminal.handle(Signal.CONT, resumed -> terminal.setAttributes(raw));
    indicator.start();
    watching = CompletableFuture.runAsync(this::watch, task -> new Thread(task, "nl-keys").start());
  }

  @Override
  public void close() {
    isOver = true;
    watching.join();
    indicator.erase();
    terminal.handle(Signal.CONT, onResumeBefore);
    terminal.setAttributes(before);
    editor.typeAhead(typedAhead.toString());
  }

  private void watch() {
    boolean isCancelled = false;
    while (!isOver) {
      int key = nextKey();
      if (key == CtrlC.KEY) {
        isCancelled = true;
        typedAhead.setLength(0);
      } else if (key >= 0) {
        typedAhead.append((char) key);
        continue;
      } else if (key == NonBlockingReader.EOF) {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(TICK_MILLIS));
      }
      if (isCancelled) {
        cancel.run();
      }
      indicator.tick(isCancelled ? "Cancelling" : "Ctrl-C cancels");
    }
  }

  private int nextKey() {
    try {
      return terminal.reader().read(TICK_MILLIS);
    } catch (IOException closed) {
      return NonBlockingReader.EOF;
    }
  }
}
