package io.nljdbc.ask;

import io.nljdbc.Notice;
import io.nljdbc.ask.assist.Gloss;
import io.nljdbc.ask.review.Doubt;
import java.util.List;
import java.util.Locale;
import java.util.ResourceBundle;

/** Puts a doubt into the language of its question. */
final class Notices {
  private static final Locale BULGARIAN = Locale.forLanguageTag("bg");

  private Notices() {}

  static Notice of(Doubt doubt, Question question) {
    boolean bulgarian = new Gloss(List.of()).isBulgarian(question.text());
    String text =
        ResourceBundle.getBundle("io.nljdbc.ask.notices", bulgarian ? BULGARIAN : Locale.ROOT)
            .getString(doubt.key());
    return new Notice(doubt.key().split("\\.", -1)[0], text.formatted(doubt.details().toArray()));
  }
}
