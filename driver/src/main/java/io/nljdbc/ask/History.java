package io.nljdbc.ask;

import io.nljdbc.NlException;
import io.nljdbc.NlException.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A connection's last question and its follow-ups so far. */
final class History {
  /**
   * One question or follow-up.
   *
   * @param asked its text as the model read it
   * @param written its SQL as the model wrote it
   */
  record Turn(Question question, String asked, String written) {}

  /** The latest SQL holds all that the earlier turns asked for. */
  private static final int MAX_TURNS = 8;

  private final boolean isKept;
  private List<Turn> turns = List.of();

  History(boolean isKept) {
    this.isKept = isKept;
  }

  /** The turns that a question builds on. One that is not a follow-up ends the earlier ones. */
  synchronized List<Turn> before(Question question) throws NlException {
    if (!question.followsUp()) {
      forget();
      return turns;
    }
    if (turns.isEmpty()) {
      throw new NlException(
          Kind.BAD_INPUT,
          isKept
              ? "This connection has no answered question to follow up. Ask the whole question."
              : "Follow-ups (?+) are off. Set nl.followUps=true, or ask the whole question.");
    }
    // A tool runs the same text again to scroll, sort or count.
    Question last = turns.get(turns.size() - 1).question();
    boolean repeats = last.followsUp() && last.text().equals(question.text());
    return repeats ? turns.subList(0, turns.size() - 1) : turns;
  }

  /** Makes a turn the latest, after those that {@link #before} gave for it. */
  synchronized void add(List<Turn> earlier, Question question, Translation translation) {
    if (isKept) {
      List<Turn> all = new ArrayList<>(earlier);
      // With no rejections, because how often a parent was asked shapes no follow-up.
      Question plain = new Question(question.text(), question.followsUp(), 0);
      all.add(new Turn(plain, translation.asked(), translation.written()));
      turns = List.copyOf(all);
    }
  }

  synchronized void forget() {
    turns = List.of();
  }

  /** The first turn and the latest ones: all that a prompt shows. */
  static List<Turn> shown(List<Turn> turns) {
    return Stream.concat(
            turns.stream().limit(1), turns.stream().skip(Math.max(1, turns.size() - MAX_TURNS + 1)))
        .toList();
  }
}
