package io.nljdbc.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.nljdbc.LanguageModel;
import io.nljdbc.LanguageModel.Message;
import io.nljdbc.LanguageModel.Reply;
import io.nljdbc.LanguageModel.Request;
import io.nljdbc.LanguageModel.Role;
import io.nljdbc.NlException;
import io.nljdbc.NlException.Kind;
import io.nljdbc.settings.Settings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.function.Executable;

/** Settings from all three sources. JDBC offers no way to give a test its own environment. */
public final class Setup {
  private final Properties properties = new Properties();
  private final Map<String, String> url = new HashMap<>();
  private final Map<String, String> environment = new HashMap<>();

  public static Request request(String system) {
    return new Request(system, List.of(new Message(Role.USER, "Колко са?")));
  }

  /** Asserts a failure of this kind that has no cause, and returns its message. */
  public static String failure(Kind kind, Executable action) {
    NlException failure = assertThrows(NlException.class, action);
    assertThat(failure.kind()).as(failure.getMessage()).isEqualTo(kind);
    assertThat(failure.getCause()).isNull();
    return failure.getMessage();
  }

  public Setup property(String key, String value) {
    properties.setProperty(key, value);
    return this;
  }

  public Setup inUrl(String key, String value) {
    url.put(key, value);
    return this;
  }

  public Setup variable(String name, String value) {
    environment.put(name, value);
    return this;
  }

  public Settings settings() throws NlException {
    return new Settings(properties, url, environment);
  }

  public LanguageModel model() throws NlException {
    return Models.create(settings());
  }

  public Reply ask() throws NlException, InterruptedException {
    return model().complete(request("The rules"));
  }
}
