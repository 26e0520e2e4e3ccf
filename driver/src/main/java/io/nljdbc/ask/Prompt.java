package io.nljdbc.ask;

import io.nljdbc.LanguageModel.Message;
import io.nljdbc.LanguageModel.Request;
import io.nljdbc.LanguageModel.Role;
import io.nljdbc.catalog.Catalog;
import io.nljdbc.dialect.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Builds requests. What varies comes last, so that a model can cache the rest. */
final class Prompt {
  private static final Template SYSTEM = Template.load("system.txt");
  private static final Template REPAIR = Template.load("repair.txt");
  private static final Template FOLLOW_UP = Template.load("follow-up.txt");
  private static final Template AFRESH = Template.load("afresh.txt");

  /** A weak model whose reply is begun with this writes the query and no essay. */
  private static final String OPEN_FENCE = "```sql\n";

  private Prompt() {}

  static Request first(
      Dialect dialect, Catalog catalog, QuestionKey key, String question, boolean assisted) {
    String system =
        SYSTEM.fill(
            Map.of(
                "dialect",
                dialect.name(),
                "schema",
                catalog.ddl(),
                "today",
                key.today().toString()));
    List<History.Turn> earlier = History.shown(key.wording().earlier());
    List<String> asked =
        Stream.concat(earlier.stream().map(History.Turn::asked), Stream.of(question)).toList();
    Request request =
        new Request(
            system, List.of(new Message(Role.USER, asked.get(0))), assisted ? OPEN_FENCE : "");
    for (int turn = 0; turn < earlier.size(); turn++) {
      String change = FOLLOW_UP.fill(Map.of("change", asked.get(turn + 1)));
      request = continued(request, earlier.get(turn).written(), change);
    }
    return request;
  }

  static Request repair(Request earlier, String failedSql, String error) {
    return continued(earlier, failedSql, REPAIR.fill(Map.of("error", error)));
  }

  static Request afresh(Request earlier, String wrongSql) {
    return continued(earlier, wrongSql, AFRESH.text());
  }

  private static Request continued(Request earlier, String sql, String response) {
    List<Message> messages = new ArrayList<>(earlier.messages());
    messages.add(new Message(Role.ASSISTANT, OPEN_FENCE + sql + "\n```"));
    messages.add(new Message(Role.USER, response));
    return new Request(earlier.system(), messages, earlier.replyStart());
  }
}
