package io.nljdbc.ask;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.nljdbc.ask.Proposal.Declined;
import io.nljdbc.ask.Proposal.Sql;
import io.nljdbc.ask.Proposal.Unusable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the SQL in a reply: after any reasoning, in the last code fence, in JSON, or in prose. */
final class ReplyReader {
  static final int MAX_LENGTH = 200_000;
  private static final int MAX_REASON_LENGTH = 1_000;

  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(
              JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS,
              JsonReadFeature.ALLOW_SINGLE_QUOTES,
              JsonReadFeature.ALLOW_TRAILING_COMMA)
          .build();

  private static final String REASONING = "(?:think|thinking|thought|reasoning)";
  private static final Pattern REASONING_START =
      Pattern.compile("(?i)[<\\[]" + REASONING + "[>\\]]|<\\|channel\\|>analysis");
  // Not one that ends a literal, as in LIKE '%</think>%'.
  private static final Pattern REASONING_END =
      Pattern.compile(
          "(?i)(?:[<\\[]/" + REASONING + "[>\\]]|<\\|channel\\|>final<\\|message\\|>)(?!%?')");

  // Tags around the answer, and the end token of a server that has the wrong chat template.
  private static final Pattern WRAPPING =
      Pattern.compile(
          "(?i)\\A[<\\[](?:sql|query|answer)[>\\]]"
              + "|(?:[<\\[]/(?:sql|query|answer)[>\\]]|</s>|<\\|\\w{1,20}\\|>|<end_of_turn>)\\z");

  private static final Pattern DECLINE =
      Pattern.compile("(?ims)^[ \\t*`#/-]{0,9}CANNOT(?:_ANSWER\\b| ANSWER[*\\s]*+(?::|$))(.*)");
  private static final Pattern DECLINE_WITHIN = Pattern.compile("(?s)\\bCANNOT_ANSWER\\b(.*)");
  // From a model that feels bound to write a SELECT.
  private static final Pattern DECLINE_AS_QUERY =
      Pattern.compile(
          "(?is)SELECT\\s++(['\"])CANNOT[_ ]ANSWER\\b(.*)\\1(?:\\s++AS\\s++\\S++)?\\s*+;?");

  private static final Pattern JSON_START = Pattern.compile("\\{\\s*+\"");

  // A fence may be left open, and may share its line with the query.
  private static final Pattern FENCE =
      Pattern.compile(
          "(?is)(```++|~~~++(?=\\w*+\\R))[ \\t]*+"
              + "(?:(?!select\\b|with\\b)[\\w+-]*+[ \\t]*+\\R|(?:sql|sqlite|mysql|json)\\b)?"
              + "(.*?)(?:\\1|\\z)");

  private static final Pattern OWN_LINE_FENCE = Pattern.compile("(?m)^```|```$");

  private ReplyReader() {}

  static Proposal read(String reply) {
    Proposal found = find(reply);
    Matcher decline = DECLINE_AS_QUERY.matcher(found instanceof Sql sql ? sql.text() : "");
    return decline.matches() ? because(decline.group(2)) : found;
  }

  private static Proposal find(String reply) {
    if (reply.length() > MAX_LENGTH) {
      return new Unusable("it is longer than the limit of " + MAX_LENGTH + " characters");
    }
    String text = afterReasoning(reply.replace("\uFEFF", "").strip());
    if (text.isEmpty() || REASONING_START.matcher(text).lookingAt()) {
      return new Unusable("it is empty, or has only reasoning");
    }
    if (SqlInProse.startsAsSql(text)) {
      // The prompt may have opened a fence that the reply only closes.
      String beforeFence = OWN_LINE_FENCE.split(text, 2)[0];
      if (OWN_LINE_FENCE.matcher(text).results().count() < 2) {
        return new Sql(SqlInProse.upToProse(beforeFence.strip()));
      }
    }
    return fromJson(text).or(() -> fromFences(text)).orElseGet(() -> fromProse(text));
  }

  // Some servers put the opening tag into the prompt, so only the closing one is sure to be there.
  private static String afterReasoning(String text) {
    int end = REASONING_END.matcher(text).results().mapToInt(MatchResult::end).max().orElse(0);
    return WRAPPING.matcher(text.substring(end).strip()).replaceAll("").strip();
  }

  private static Optional<Proposal> fromFences(String text) {
    List<MatchResult> fences =
        FENCE.matcher(text).results().filter(fence -> !fence.group(2).isBlank()).toList();
    if (fences.isEmpty()) {
      return Optional.empty();
    }
    Optional<Proposal> declined = declined(text.substring(0, fences.get(0).start()));
    Optional<Proposal> lastWord = declined(text.substring(fences.get(fences.size() - 1).end()));
    if (declined.isPresent() || lastWord.isPresent()) {
      return lastWord.or(() -> declined);
    }
    // A later fence may only show what the result looks like.
    for (int i = fences.size() - 1; i >= 0; i--) {
      String code = fences.get(i).group(2).strip();
      boolean labelledSql = fences.get(i).group().matches("(?is)[`~]+\\s*\\w*sql.*");
      Optional<Proposal> found =
          fromJson(code).or(() -> declined(code)).or(() -> fromCode(code, labelledSql));
      if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
  }

  private static Optional<Proposal> fromCode(String code, boolean labelledSql) {
    if (code.lines().allMatch(line -> line.isBlank() || line.strip().startsWith("--"))) {
      return Optional.of(because(code.replace("--", "")));
    }
    return labelledSql || SqlInProse.find(code).isPresent()
        ? Optional.of(new Sql(code))
        : Optional.empty();
  }

  private static Proposal fromProse(String text) {
    String bare = text.replaceAll("```\\w*+", "").strip();
    if (bare.isEmpty()) {
      return new Unusable("it is empty");
    }
    if (SqlInProse.startsAsSql(bare)) {
      return declined(bare).orElseGet(() -> new Sql(SqlInProse.upToProse(bare)));
    }
    Matcher json = JSON_START.matcher(bare);
    Matcher marker = DECLINE_WITHIN.matcher(bare);
    return declined(bare)
        .or(() -> json.find() ? fromJson(bare.substring(json.start())) : Optional.empty())
        .or(() -> marker.find() ? Optional.of(because(marker.group(1))) : Optional.empty())
        .or(() -> SqlInProse.find(bare).map(Sql::new))
        .orElseGet(() -> because(bare));
  }

  private static Optional<Proposal> fromJson(String text) {
    if (!text.startsWith("{") && !text.matches("(?s)\\[\\s*\\{.*")) {
      return Optional.empty();
    }
    JsonNode root;
    try {
      root = JSON.readTree(text);
    } catch (JsonProcessingException e) {
      return Optional.of(new Unusable("it is broken JSON"));
    }
    Optional<String> sql =
        field(root, "sql", any -> true)
            .or(() -> field(root, ".*sql.*|query|statement|answer", SqlInProse::startsAsSql))
            .or(() -> field(root, ".*sql.*|query|statement", any -> true));
    if (sql.isPresent()) {
      String code = sql.get().strip();
      return declined(code).or(() -> fromFences(code)).or(() -> Optional.of(new Sql(code)));
    }
    return Optional.of(
        field(root, ".*(reason|error|message|explanation|answer).*", any -> true)
            .map(ReplyReader::because)
            .orElse(new Unusable("it is JSON with no SQL in it")));
  }

  /** The first text, at any depth, that fits and whose key matches. */
  private static Optional<String> field(JsonNode node, String key, Predicate<String> fits) {
    for (Map.Entry<String, JsonNode> entry : node.properties()) {
      String text = entry.getValue().textValue();
      if (text != null
          && !text.isBlank()
          && entry.getKey().matches("(?i)" + key)
          && fits.test(text)) {
        return Optional.of(text);
      }
    }
    return node.valueStream().flatMap(child -> field(child, key, fits).stream()).findFirst();
  }

  private static Optional<Proposal> declined(String text) {
    Matcher marker = DECLINE.matcher(text);
    return marker.find() ? Optional.of(because(marker.group(1))) : Optional.empty();
  }

  private static Proposal because(String text) {
    String reason = text.replaceAll("^[*`:.,–—\\s-]+", "").strip();
    return new Declined(
        reason.isEmpty()
            ? "The model gave no reason."
            : reason.length() > MAX_REASON_LENGTH
                ? reason.substring(0, MAX_REASON_LENGTH) + "…"
                : reason);
  }
}
