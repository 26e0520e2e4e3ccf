package io.nljdbc;

/**
 * How far a slow step has come, such as the download of a model.
 *
 * @param task what is going on, as a sentence for people
 * @param done the bytes handled so far
 * @param total the bytes in all; zero for an announcement that has no amount
 */
public record Progress(String task, long done, long total) {
  public static Progress announcement(String text) {
    return new Progress(text, 0, 0);
  }

  /** The task with its amount, as in "Downloading x: 41% of 3423 MB". */
  public String describe() {
    return total == 0
        ? task
        : task + ": " + done * 100 / total + "% of " + Math.round(total / 1e6) + " MB";
  }
}
