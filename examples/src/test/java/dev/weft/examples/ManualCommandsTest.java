package dev.weft.examples;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.testing.Command;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the manual's {@code sh} blocks, as a reader's shell would. */
class ManualCommandsTest {
  /** Commands that hold one of these texts are not run, for the reason beside it. */
  private static final Map<String, String> NOT_RUN =
      Map.of(
          ".ci/test", "it runs this test",
          "mvn package", "it is the build that runs this test",
          "ssh ", "it needs another machine",
          "sbatch ", "it needs Slurm",
          "weft-$job", "it needs the reports of sbatch's tasks");

  private static final ExecutorService SHELLS = Executors.newFixedThreadPool(2);

  @TempDir private static Path folder;
  private static Desk desk;

  @BeforeAll
  static void prepare() throws IOException {
    desk = new Desk(folder);
  }

  @AfterAll
  static void awaitShells() throws InterruptedException, IOException {
    SHELLS.shutdown();
    assertThat(SHELLS.awaitTermination(5, TimeUnit.MINUTES)).isTrue();
    desk.unlinkGuestCache();
  }

  @TestFactory
  List<DynamicTest> everyBlockDoesWhatItsPageSays() throws IOException {
    return Page.allBlocks("sh").stream()
        .filter(block -> !runnable(block).isEmpty())
        .map(ManualCommandsTest::start)
        .toList();
  }

  @Test
  void everyExcuseIsStillNeeded() throws IOException {
    String commands = Page.allBlocks("sh").stream().map(Page.Block::text).collect(joining());

    NOT_RUN.forEach((text, reason) -> assertThat(commands).as(reason).contains(text));
  }

  @Test
  void theReadmesFirstCommandShowsItsOutput() throws IOException {
    assertThat(Page.allBlocks("sh").get(0).output()).contains("subnet up");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"echo  # exits with 1", "weft run absent.yaml | cat", "weft serve absent.yaml &"})
  void aCommandThatEndsOtherwiseFailsItsBlock(String command) throws IOException {
    Command.Result result =
        desk.run(List.of(new ShellLine(command), new ShellLine("echo went on")));

    assertThat(result.status()).isOne();
    assertThat(result.out()).doesNotContain("went on");
  }

  private static DynamicTest start(Page.Block block) {
    if (block.text().contains("target/weft-") && !Desk.hasRelease()) {
      return DynamicTest.dynamicTest(
          block.place(),
          () -> Assumptions.abort("only mvn package and mvn verify make the release"));
    }
    Future<Command.Result> running = SHELLS.submit(() -> desk.run(runnable(block)));
    return DynamicTest.dynamicTest(
        block.place(),
        () -> {
          Command.Result result = running.get();
          assertThat(result.status()).as("%s%n%s%s", block, result.out(), result.err()).isZero();
          assertThat(result.out()).as(block.place()).contains(block.output());
        });
  }

  private static List<ShellLine> runnable(Page.Block block) {
    return ShellLine.of(block).stream()
        .filter(line -> NOT_RUN.keySet().stream().noneMatch(line.text()::contains))
        .toList();
  }
}
