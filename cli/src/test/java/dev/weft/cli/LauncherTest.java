package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.testing.Command;
import dev.weft.testing.Command.Result;
import dev.weft.testing.Peers;
import dev.weft.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The {@code weft} script, in a copy of the project that has never been built. */
class LauncherTest {
  private static final Pattern NEEDED =
      Pattern.compile(
          "weft|\\.mvn/.*|([^/]+/){0,2}pom\\.xml|([^/]+/){1,2}src/main/.*|examples/[^/]+\\.yaml");
  private static final String BUILDING = "weft: building";
  private static final String ECHOING_MAIN =
      """
      package dev.weft.cli;

      public class Main {
        public static void main(String[] args) throws Exception {
          System.out.print(java.util.List.of(args) + System.getProperty("extra"));
          if (Boolean.getBoolean("weft.typed")) {
            System.out.print("typed");
            return;
          }
          System.in.transferTo(System.out);
          System.out.flush();
          System.exit(args[0].equals("run") ? 0 : 7);
        }
      }
      """;

  @TempDir Path folder;
  private Path project;

  @BeforeEach
  void copyProject() throws IOException {
    project = folder.resolve("a fresh clone");
    for (Path file : Project.sources()) {
      if (NEEDED.matcher(file.toString()).matches()) {
        Path copy = project.resolve(file);
        Files.createDirectories(copy.getParent());
        Files.copy(Project.ROOT.resolve(file), copy, StandardCopyOption.COPY_ATTRIBUTES);
      }
    }
  }

  /** One story rather than several tests, because each build takes seconds. */
  @Test
  void buildsWhenItMustAndOnlyThen() throws IOException {
    String version = twoFirstStartsBuildOnce();
    runsThroughASymlinkWithoutBuilding(version);
    attachesAStockTool();
    aChangedSourceIsBuilt();
    tellsOfATerminalOnStandardInputAlone();
    aDeletedSourceFailsTheBuildAndNothingStaleRuns();
  }

  private String twoFirstStartsBuildOnce() {
    CompletableFuture<Result> other = CompletableFuture.supplyAsync(weft("--version")::run);
    List<Result> starts = List.of(weft("--version").run(), other.join());

    assertThat(starts).map(Result::outOrFail).allMatch(out -> out.matches("weft \\d[\\w.-]+\n"));
    assertThat(starts).filteredOn(start -> start.err().contains(BUILDING)).hasSize(1);
    return starts.get(0).out();
  }

  private void runsThroughASymlinkWithoutBuilding(String version) throws IOException {
    Path elsewhere = Files.createDirectory(folder.resolve("bin"));
    Files.createSymbolicLink(elsewhere.resolve("link"), Path.of("../a fresh clone/weft"));

    // With -Xshare:on, the JVM refuses to start if the class archive does not suit it.
    Result result =
        Command.of("./link", "--version").in(elsewhere).env("WEFT_JAVA_OPTS", "-Xshare:on").run();

    assertThat(result.outOrFail()).isEqualTo(version);
    assertThat(result.err()).doesNotContain(BUILDING);
    assertThat(project.resolve("cli/target/launcher/archives"))
        .isDirectoryContaining(
            file -> file.toString().endsWith(".jsa") && file.toFile().length() > 0);
  }

  private void attachesAStockTool() {
    Command exec = weft("exec", Weft.example("first-fabric.yaml"), "--", Peers.tool("ibstat"));
    assertThat(exec.run().outOrFail()).contains("State: Active");
  }

  private void aChangedSourceIsBuilt() throws IOException {
    Files.writeString(project.resolve("cli/src/main/java/dev/weft/cli/Main.java"), ECHOING_MAIN);
    // It needs the real Main.
    Files.delete(project.resolve("cli/src/main/java/dev/weft/cli/Completion.java"));

    Result result =
        Command.of("bash", "-c", "./weft 'two words' '' '*' $'n\\xc5\\x93ud'")
            .in(project)
            .env("LC_ALL", "C")
            .env("WEFT_JAVA_OPTS", "-Xmx64m -Dextra=*")
            .input(" and input")
            .run();

    assertThat(result.err()).contains(BUILDING).doesNotContain("[warning]");
    assertThat(result.out()).isEqualTo("[two words, , *, nœud]* and input");
    assertThat(result.status()).isEqualTo(7);
  }

  private void tellsOfATerminalOnStandardInputAlone() {
    Command.of(Peers.tool("script"), "-qec", "./weft run >said", "/dev/null")
        .in(project)
        .run()
        .outOrFail();
    assertThat(project.resolve("said")).content().endsWith("typed");
  }

  private void aDeletedSourceFailsTheBuildAndNothingStaleRuns() throws IOException {
    Files.delete(project.resolve("sim-topologies/src/main/java/dev/weft/topology/Node.java"));

    assertRefused(weft("--version"), "the build failed");
    assertRefused(weft("--version"), "the build failed");
  }

  @Test
  void namesAWrongJavaHome() {
    assertRefused(weft().env("JAVA_HOME", folder), "Correct it or unset it");
  }

  @Test
  void refusesAnOldJava() throws IOException {
    Path java = Files.createDirectory(folder.resolve("bin")).resolve("java");
    Files.writeString(java, "#!/bin/sh\necho '    java.specification.version = 1.8' >&2\n");
    Files.setPosixFilePermissions(java, PosixFilePermissions.fromString("rwx------"));

    assertRefused(weft().env("JAVA_HOME", folder), "is Java 8. Install JDK 17 or later");
  }

  @Test
  void saysWhatToInstall() throws IOException {
    Path bin = Files.createDirectory(folder.resolve("bin"));
    String copyBasics = "cp $(type -P bash realpath stat mkdir) .";
    Command.of("bash", "-c", copyBasics).in(bin).run().outOrFail();

    assertRefused(weft().env("PATH", bin).env("JAVA_HOME", ""), "Java is missing. Install JDK");
    assertRefused(
        weft().env("PATH", bin).env("JAVA_HOME", System.getProperty("java.home")),
        "Maven is missing. Install it");
  }

  private Command weft(Object... arguments) {
    Stream<Object> words = Stream.concat(Stream.of(project.resolve("weft")), Stream.of(arguments));
    // The first build on a machine also downloads.
    return Command.of(words.toArray()).in(folder).timeout(Duration.ofMinutes(10));
  }

  private static void assertRefused(Command command, String reason) {
    Result result = command.run();

    assertThat(result.err()).contains(reason);
    assertThat(result.out()).isEmpty();
    assertThat(result.status()).isEqualTo(3);
  }
}
