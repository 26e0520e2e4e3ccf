package io.nljdbc.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.nljdbc.LanguageModel;
import io.nljdbc.Progress;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class ProgressTest {
  private static final AtomicBoolean DOWNLOADED = new AtomicBoolean();

  public static final class DownloadedModel implements LanguageModel {
    @Override
    public void load(Consumer<Progress> listener) {
      if (!DOWNLOADED.getAndSet(true)) {
        for (int megabytes = 0; megabytes <= 500; megabytes++) {
          listener.accept(new Progress("Downloading", megabytes * 1_000_000L, 500_000_000));
        }
      }
    }

    @Override
    public Reply complete(Request request) {
      return new Reply("SELECT id FROM subjects");
    }
  }

  @Test
  void aLogGetsALineForEachTenth() {
    assertThat(ask(Map.of()).err().lines())
        .startsWith("Downloading: 0% of 500 MB", "Downloading: 10% of 500 MB")
        .endsWith("Downloading: 100% of 500 MB", "SELECT id FROM subjects", "")
        .hasSize(13);
  }

  @Test
  void aTerminalGetsOneBarThatEndsBeforeTheSql() {
    assertThat(ask(Map.of(Console.TERMINALS_VARIABLE, "err")).err())
        .startsWith("Downloading\n\r[---")
        .contains("#-", " 50% of 500 MB\r")
        .endsWith("###] 100% of 500 MB\nSELECT id FROM subjects\n\n");
  }

  private static Run ask(Map<String, String> environment) {
    DOWNLOADED.set(false);
    return Run.of(environment, "subjects", "--set", "provider=" + DownloadedModel.class.getName());
  }
}
