package io.nljdbc.ask;

import static java.util.stream.Collectors.toSet;

import io.nljdbc.LanguageModel;
import io.nljdbc.ask.assist.Gloss;
import io.nljdbc.catalog.Catalog;
import io.nljdbc.catalog.StoredValues;
import io.nljdbc.run.Deadline;
import io.nljdbc.run.Session;
import io.nljdbc.settings.Setting;
import io.nljdbc.settings.Settings;
import io.nljdbc.settings.Share;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Puts a Bulgarian question into English for a model that cannot read it. */
record Assistance(Session session, Settings settings) {
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}-]+");
  private static final int MAX_WORDS_IN_VALUE = 3;

  boolean isOnFor(LanguageModel model) {
    return switch (settings.get(Setting.ASSIST)) {
      case ON -> true;
      case OFF -> false;
      case AUTO -> model.isWeak();
    };
  }

  /** An English question comes back as it is. */
  String inEnglish(String question, Catalog catalog, Deadline deadline) throws SQLException {
    Gloss gloss = new Gloss(catalog.tables());
    String english = gloss.toEnglish(question);
    return english.equals(question) || settings.share() == Share.SCHEMA
        ? english
        : gloss.toEnglish(question, storedValues(question, catalog, deadline));
  }

  private Map<String, String> storedValues(String question, Catalog catalog, Deadline deadline)
      throws SQLException {
    Map<String, List<String>> spellings = spellingsOfSpans(question);
    Set<String> wanted = spellings.values().stream().flatMap(List::stream).collect(toSet());
    Map<String, String> stored = StoredValues.find(wanted, catalog.tables(), session, deadline);
    Map<String, String> bySpan = new HashMap<>();
    spellings.forEach(
        (span, forms) ->
            forms.stream()
                .filter(stored::containsKey)
                .findFirst()
                .ifPresent(form -> bySpan.put(span, stored.get(form))));
    return bySpan;
  }

  private static Map<String, List<String>> spellingsOfSpans(String question) {
    List<MatchResult> words = WORD.matcher(question).results().toList();
    Map<String, List<String>> spellings = new HashMap<>();
    for (int first = 0; first < words.size(); first++) {
      for (int last = first; last < Math.min(first + MAX_WORDS_IN_VALUE, words.size()); last++) {
        String span = question.substring(words.get(first).start(), words.get(last).end());
        spellings.put(
            span, Gloss.spellings(span).stream().map(s -> s.toLowerCase(Locale.ROOT)).toList());
      }
    }
    return spellings;
  }
}
