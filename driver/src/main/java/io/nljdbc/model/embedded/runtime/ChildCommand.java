package io.nljdbc.model.embedded.runtime;

import de.kherud.llama.LlamaModel;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;

/** How the child JVM is started. */
final class ChildCommand {
  private ChildCommand() {}

  static ProcessBuilder of(Path scratch, int context, Duration idle) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xmx128m",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-XX:ErrorFile=" + scratch.resolve("crash.log"),
            "--enable-native-access=ALL-UNNAMED",
            // The binding deletes every file named llama* from the folder that it unpacks into.
            "-Djava.io.tmpdir=" + scratch,
            "-cp",
            ClassHome.of(ChildMain.class, scratch)
                + File.pathSeparator
                + ClassHome.of(LlamaModel.class, scratch),
            ChildMain.class.getName(),
            String.valueOf(context),
            String.valueOf(idle.toMillis()));
    Map<String, String> environment = builder.environment();
    // The host's agents and debug ports are not for the child, and llama.cpp reads its own options.
    environment
        .keySet()
        .removeIf(name -> name.matches("LLAMA_.*|JAVA_TOOL_OPTIONS|(JDK)?_JAVA_OPTIONS"));
    return builder;
  }
}
