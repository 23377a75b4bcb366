package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.weft.cli.output.Terminal;
import dev.weft.testing.Command;
import dev.weft.testing.Project;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs the command in this JVM. */
record Weft(int status, String out, String err) {
  static Weft run(Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        Main.execute(
            new Terminal(out, new PrintWriter(err), 0),
            Stream.of(arguments).map(Object::toString).toArray(String[]::new));
    return new Weft(status, out.toString(), err.toString());
  }

  /** The output of a run that must succeed without a warning. */
  static String ok(Object... arguments) {
    Weft result = run(arguments);
    assertThat(result.err).isEmpty();
    assertThat(result.status).isZero();
    return result.out;
  }

  /** The words that run the command in a JVM of its own. */
  static List<Object> process(Object... arguments) {
    return Command.jvm(Main.class, arguments);
  }

  static JsonNode json(String text) throws IOException {
    return new ObjectMapper().readTree(text);
  }

  static Path example(String name) {
    return Project.ROOT.resolve("examples").resolve(name);
  }
}
