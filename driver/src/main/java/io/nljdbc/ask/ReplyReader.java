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
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the SQL in a reply: after any reasoning, in the last code fence, in JSON, or in prose. */
final class ReplyReader {
  static final int MAX_LENGTH = 200_000;
  private static final int MAX_REASON_LENGTH = 1_000;

  private static final ObjectMapper JSON =
      JsonMapper.builder().enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS).build();

  private static final String REASONING = "(?:think|thinking|thought|reasoning)>";
  private static final Pattern REASONING_START = Pattern.compile("(?i)<" + REASONING);
  // Not one that ends a literal, as in LIKE '%</think>%'.
  private static final Pattern REASONING_END = Pattern.compile("(?i)</" + REASONING + "(?!%?')");
  private static final Pattern DECLINE =
      Pattern.compile("(?ims)^[ \\t*`#/-]{0,9}CANNOT[_ ]ANSWER\\b[*\\s]*+(?::|$)(.*)");

  // A fence may be left open, and may share its line with the query.
  private static final Pattern FENCE =
      Pattern.compile(
          "(?is)(```++|~~~++(?=\\w*+\\R))[ \\t]*+"
              + "(?:(?!select\\b|with\\b)[\\w+-]*+[ \\t]*+\\R|(?:sql|sqlite|mysql|json)\\b)?"
              + "(.*?)(?:\\1|\\z)");

  private static final Pattern OWN_LINE_FENCE = Pattern.compile("(?m)^```|```$");

  private ReplyReader() {}

  static Proposal read(String reply) {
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
    return text.substring(end).strip();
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
    int brace = bare.indexOf("{\"");
    return declined(bare)
        .or(
            () ->
                brace > 0 && !SqlInProse.startsAsSql(bare)
                    ? fromJson(bare.substring(brace))
                    : Optional.empty())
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
        field(root, "sql")
            .or(() -> field(root, ".*sql.*"))
            .or(() -> field(root, "query|statement"));
    if (sql.isPresent()) {
      String code = sql.get().strip();
      return declined(code).or(() -> fromFences(code)).or(() -> Optional.of(new Sql(code)));
    }
    return Optional.of(
        field(root, ".*(reason|error|message|explanation|answer).*")
            .map(ReplyReader::because)
            .orElse(new Unusable("it is JSON with no SQL in it")));
  }

  /** The first text, at any depth, whose key matches. */
  private static Optional<String> field(JsonNode node, String key) {
    for (Map.Entry<String, JsonNode> entry : node.properties()) {
      String text = entry.getValue().textValue();
      if (text != null && !text.isBlank() && entry.getKey().matches("(?i)" + key)) {
        return Optional.of(text);
      }
    }
    return node.valueStream().flatMap(child -> field(child, key).stream()).findFirst();
  }

  private static Optional<Proposal> declined(String text) {
    Matcher marker = DECLINE.matcher(text);
    return marker.find() ? Optional.of(because(marker.group(1))) : Optional.empty();
  }

  private static Proposal because(String text) {
    String reason = text.replaceAll("^[*\\s]+", "").strip();
    return new Declined(
        reason.isEmpty()
            ? "The model gave no reason."
            : reason.length() > MAX_REASON_LENGTH
                ? reason.substring(0, MAX_REASON_LENGTH) + "…"
                : reason);
  }
}
