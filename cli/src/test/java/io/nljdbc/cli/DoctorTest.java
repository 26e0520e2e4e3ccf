package io.nljdbc.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.nljdbc.fixtures.Engine;
import io.nljdbc.fixtures.ScriptedModel;
import io.nljdbc.fixtures.TestDatabase;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class DoctorTest {
  @AutoClose private final ScriptedModel model = new ScriptedModel();

  @Test
  void anAccountThatCanWriteGetsAWarningAndTheGrant() throws Exception {
    model.otherwise(ScriptedModel.completion("SELECT 1"));
    try (TestDatabase school = TestDatabase.school(Engine.MYSQL)) {
      // The endpoint and the URL come before the subcommand and the account after it.
      List<String> args = new ArrayList<>(List.of("--url", school.url(), "doctor"));
      school.owner().forEach((key, value) -> args.add("--set=" + key + "=" + value));
      Run run = Run.of(model, args.toArray(String[]::new));
      assertThat(run.out()).contains("OK  ", "WARNING  ").containsPattern("\n +GRANT SELECT");
      assertThat(run.status()).isZero();
      assertThat(model.calls()).isNotEmpty();
    }
  }

  @Test
  void aModelThatDoesNotAnswerIsAFailure() {
    model.otherwise(ScriptedModel.json(401, "{\"error\":{\"message\":\"Bad key\"}}"));
    Run run = Run.of(model, "doctor");
    assertThat(run.out()).contains("OK  ", "FAILURE  ");
    assertThat(run.status()).isEqualTo(1);
  }
}
