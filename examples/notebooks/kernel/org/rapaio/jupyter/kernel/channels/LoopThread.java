package org.rapaio.jupyter.kernel.channels;

/**
 * Takes the place of the class in rapaio-jupyter-kernel 3.0.1. That one is marked as running only
 * after it has started, so a quick thread ends at once, and the kernel never answers.
 */
public final class LoopThread extends Thread {
  private final long pauseMillis;
  private final Runnable step;
  private volatile boolean isShutDown;

  public LoopThread(String name, long pauseMillis, Runnable step) {
    super(name);
    this.pauseMillis = pauseMillis;
    this.step = step;
  }

  @Override
  public void run() {
    try {
      while (!isShutDown) {
        step.run();
        Thread.sleep(pauseMillis);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  public void shutdown() {
    isShutDown = true;
  }
}
