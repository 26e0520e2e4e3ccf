package io.nljdbc.ask.assist;

import io.nljdbc.ask.assist.Entry.Kind;
import java.util.List;

/** Tells a Bulgarian question from an English one. Either may hold values in the other's script. */
final class Language {
  private Language() {}

  static boolean isBulgarian(List<Token> tokens) {
    List<Token> words =
        tokens.stream()
            .filter(
                token -> token.type() == Token.Type.CYRILLIC || token.type() == Token.Type.LATIN)
            .filter(token -> !token.capitalised())
            .toList();
    if (words.stream().noneMatch(word -> word.type() == Token.Type.CYRILLIC)) {
      return false;
    }
    long bulgarian = words.stream().filter(Language::isBulgarianFunctionWord).count();
    long english = words.stream().filter(w -> Lexicon.isEnglishFunctionWord(w.lower())).count();
    if (bulgarian != english) {
      return bulgarian > english;
    }
    return words.get(0).type() == Token.Type.CYRILLIC
        && words.stream().anyMatch(word -> !Lexicon.readings(word.lower()).isEmpty());
  }

  private static boolean isBulgarianFunctionWord(Token word) {
    return Lexicon.readings(word.lower()).stream().anyMatch(r -> r.entry().kind() == Kind.WORD);
  }
}
