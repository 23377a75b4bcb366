package dev.weft.simulator.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.testing.Command;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A heap that stays full must end a command, and not leave its caller waiting. */
class FullHeapTest {
  @ParameterizedTest
  @ValueSource(strings = {"engine", "worker"})
  void theCallerIsTold(String thread) {
    Command glutton =
        Command.of(Command.jvm(Glutton.class, thread).toArray()).env("JDK_JAVA_OPTIONS", "-Xmx16m");

    assertThat(glutton.timeout(Duration.ofSeconds(30)).run().outOrFail()).isEqualTo("told");
  }

  static final class Glutton {
    private static Object[] hoard;

    public static void main(String[] arguments) {
      Engine engine = new Engine(1, Picos.NANOSECOND);
      Scheduler source = engine.newSoftwareScheduler();
      engine.<String>perform(done -> engine.compute(source, 1, () -> "warm", done));
      try {
        engine.perform(
            done -> {
              if (arguments[0].equals("engine")) {
                fillHeap();
              } else {
                engine.compute(source, 1, Glutton::fillHeap, done);
              }
            });
      } catch (OutOfMemoryError e) {
        hoard = null;
        System.out.print("told");
      }
    }

    private static Object fillHeap() {
      while (true) {
        hoard = new Object[] {hoard};
      }
    }
  }
}
