package io.nljdbc.jdbc;

import io.nljdbc.NlException;
import io.nljdbc.NlException.Kind;
import java.io.InputStream;
import java.io.Reader;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The parameters of a statement with a question. The delegate can prepare nothing until the model
 * has written its part, so each setter's call is kept and repeated then.
 */
final class Bindings {
  private record Call(Method setter, List<@Nullable Object> arguments) {}

  private final QuestionText text;
  private final Map<Integer, Call> calls = new HashMap<>();

  Bindings(QuestionText text) {
    this.text = text;
  }

  /** Takes the setters' calls, and refuses all others. */
  PreparedStatement recorder() {
    return proxy(
        PreparedStatement.class,
        (unused, method, arguments) -> {
          if (!method.getName().startsWith("set")) {
            throw new NlException(
                Kind.BAD_INPUT, "A question only returns rows. Use executeQuery().");
          }
          keep(new Call(method, Arrays.asList(arguments)));
          return null;
        });
  }

  ParameterMetaData metaData() {
    return proxy(
        ParameterMetaData.class,
        (self, method, arguments) ->
            switch (method.getName()) {
              case "getParameterCount", "hashCode" -> text.parameterCount();
              case "equals", "isWrapperFor" -> false;
              case "toString" -> text.parameterCount() + " parameters";
              case "getParameterMode" -> ParameterMetaData.parameterModeIn;
              case "isNullable" -> ParameterMetaData.parameterNullableUnknown;
              default ->
                  throw new NlException(
                      Kind.BAD_INPUT, "The types of parameters beside a question are not known.");
            });
  }

  void clear() {
    calls.clear();
  }

  boolean hasEveryQuestion() {
    return calls.keySet().containsAll(text.questionParameters());
  }

  String question(int index) throws NlException {
    Call call = calls.get(index);
    if (call != null && call.arguments().get(1) instanceof CharSequence question) {
      return question.toString();
    }
    throw new NlException(
        Kind.BAD_INPUT,
        "nl(?) has no question. Prepare the statement, and call setString(%d, question)."
            .formatted(index));
  }

  void requireAll() throws NlException {
    for (int index = 1; index <= text.parameterCount(); index++) {
      if (!calls.containsKey(index)) {
        throw new NlException(Kind.BAD_INPUT, "Parameter " + index + " has no value.");
      }
    }
  }

  /** Sets the parameters of the query in which the model's SQL has replaced each nl(…). */
  void bindTo(PreparedStatement statement) throws SQLException {
    List<Integer> questions = text.questionParameters();
    int place = 0;
    for (Map.Entry<Integer, Call> entry : new TreeMap<>(calls).entrySet()) {
      if (!questions.contains(entry.getKey())) {
        @Nullable Object[] arguments = entry.getValue().arguments().toArray();
        arguments[0] = ++place;
        try {
          entry.getValue().setter().invoke(statement, arguments);
        } catch (ReflectiveOperationException e) {
          throw e.getCause() instanceof SQLException refusal
              ? refusal
              : new SQLException("Parameter " + entry.getKey() + " cannot be set.", "22023", e);
        }
      }
    }
  }

  private void keep(Call call) throws NlException {
    int index = (Integer) Objects.requireNonNull(call.arguments().get(0));
    if (index < 1 || index > text.parameterCount()) {
      throw new NlException(
          Kind.BAD_INPUT,
          "There is no parameter %d: this statement has %d. A ? inside a question is only text."
              .formatted(index, text.parameterCount()));
    }
    // After a repair the query runs again, and would find a stream empty.
    if (call.arguments().stream().anyMatch(v -> v instanceof InputStream || v instanceof Reader)) {
      throw new NlException(
          Kind.BAD_INPUT, "A parameter beside a question cannot be a stream. Bind its content.");
    }
    calls.put(index, call);
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(
        Proxy.newProxyInstance(Bindings.class.getClassLoader(), new Class<?>[] {type}, handler));
  }
}
