package io.nljdbc.ask;

import io.nljdbc.LanguageModel.Message;
import io.nljdbc.LanguageModel.Request;
import io.nljdbc.LanguageModel.Role;
import io.nljdbc.catalog.Catalog;
import io.nljdbc.dialect.Dialect;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Builds requests. What varies comes last, so that a model can cache the rest. */
final class Prompt {
  private static final Template SYSTEM = Template.load("system.txt");
  private static final Template REPAIR = Template.load("repair.txt");

  /** A weak model whose reply is begun with this writes the query and no essay. */
  private static final String OPEN_FENCE = "```sql\n";

  private Prompt() {}

  static Request first(
      Dialect dialect, Catalog catalog, LocalDate today, String question, boolean assisted) {
    String system =
        SYSTEM.fill(
            Map.of("dialect", dialect.name(), "schema", catalog.ddl(), "today", today.toString()));
    return new Request(
        system, List.of(new Message(Role.USER, question)), assisted ? OPEN_FENCE : "");
  }

  static Request repair(Request earlier, String failedSql, String error) {
    List<Message> messages = new ArrayList<>(earlier.messages());
    messages.add(new Message(Role.ASSISTANT, OPEN_FENCE + failedSql + "\n```"));
    messages.add(new Message(Role.USER, REPAIR.fill(Map.of("error", error))));
    return new Request(earlier.system(), messages, earlier.replyStart());
  }
}
