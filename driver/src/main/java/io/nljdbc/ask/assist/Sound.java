package io.nljdbc.ask.assist;

import java.util.Locale;

/** Compares words across the two alphabets. */
final class Sound {
  private static final String CYRILLIC = "абвгдежзийклмнопрстуфхцчшщъьюя";
  private static final String[] LATIN =
      "a b v g d e zh z i y k l m n o p r s t u f h ts ch sh sht a y yu ya".split(" ", -1);

  private Sound() {}

  /** Bulgaria's official transliteration, in lower case. */
  static String latin(String text) {
    StringBuilder latin = new StringBuilder();
    text.toLowerCase(Locale.ROOT)
        .replaceAll("ия(?!\\p{L})", "иа")
        .chars()
        .forEach(
            letter -> {
              int index = CYRILLIC.indexOf(letter);
              latin.append(index < 0 ? Character.toString(letter) : LATIN[index]);
            });
    return latin.toString();
  }

  /** The same for the usual ways to write one Bulgarian word: ученици, uchenitsi, u4enici. */
  static String key(String word) {
    return latin(word)
        .replace("4", "ch")
        .replace("6", "sh")
        .replace("q", "ia")
        .replace("w", "v")
        .replace("u", "a")
        .replaceAll("t[sz]", "c")
        .replaceAll("(?:zh|[ijy])+", "i");
  }

  /** The consonants that an English word and the Bulgarian loan from it have in common. */
  static String skeleton(String word) {
    return latin(word)
        .replaceAll("t(?=ion)|ts|c(?=[eiy])|z(?!h)", "s")
        .replaceAll("dzh|dg|zh|j", "g")
        .replace("ph", "f")
        .replace("x", "ks")
        .replace("qu", "kv")
        .replaceAll("c(?!h)", "k")
        .replaceAll("(?<=s)ion$|c?h|[aeiouwy]", "")
        .replaceAll("(.)\\1+", "$1");
  }
}
