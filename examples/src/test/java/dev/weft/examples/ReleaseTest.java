package dev.weft.examples;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.weft.testing.Command;
import dev.weft.testing.Project;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The archive that {@code mvn package} makes, unpacked read-only and run by a user who is not root.
 */
class ReleaseTest {
  private static final int NOBODY = 65534;

  @TempDir private static Path folder;
  private static Path release;

  @BeforeAll
  static void unpack() throws IOException {
    Path archive = Path.of(System.getProperty("weft.release", "none"));
    assumeTrue(
        Files.exists(archive) || "true".equals(System.getenv("CI")),
        "only mvn package and mvn verify make the release");
    Path place = Files.createDirectory(folder.resolve("some place"));
    Command.of("tar", "-xzf", archive, "-C", place).run().outOrFail();
    release = place.resolve(archive.getFileName().toString().replace(".tar.gz", ""));
    Files.createDirectory(folder.resolve("home"));
    Command.of("chmod", "a+rwx", folder, folder.resolve("home")).run().outOrFail();
    Command.of("chmod", "-R", "a-w", release).run().outOrFail();
  }

  /** The one that runs the tests, and any other of Java 17 or later where Debian keeps them. */
  static Stream<Path> javas() throws IOException {
    List<Path> homes =
        new ArrayList<>(List.of(Path.of(System.getProperty("java.home")).toRealPath()));
    for (File home : requireNonNullElse(new File("/usr/lib/jvm").listFiles(), new File[0])) {
      Path about = home.toPath().resolve("release");
      if (Files.exists(about)
          && Files.readString(about).matches("(?s).*JAVA_VERSION=\"(1[7-9]|[2-9]\\d).*")) {
        homes.add(home.toPath().toRealPath());
      }
    }
    return homes.stream().distinct();
  }

  @ParameterizedTest
  @MethodSource("javas")
  void itRunsTheMainJobAndExecWithoutAWarning(Path java) {
    Path example = release.resolve("examples/first-fabric.yaml");
    Path weft = release.resolve("bin/weft");

    Command.Result run = asUser(weft, "run", example).env("JAVA_HOME", java).run();
    // The inner one goes through libibumad's interface, and with -Xshare:on needs its class
    // archive.
    Command.Result exec =
        asUser(weft, "exec", example, "--", weft, "export", "--hardware", "--to", "ibnetdiscover")
            .env("JAVA_HOME", java)
            .env("WEFT_JAVA_OPTS", "-Xshare:on")
            .run();

    assertThat(run.outOrFail()).contains("subnet up");
    assertThat(exec.outOrFail()).contains("node16 mlx5_0");
    assertThat(run.err() + exec.err()).isEmpty();
  }

  /** Or shards that different releases made would be merged as one study. */
  @Test
  void theEngineKnowsItsVersion() throws IOException {
    String version = release.getFileName().toString().replace("weft-", "");
    try (JarFile jar =
        new JarFile(release.resolve("lib/sim-engine-" + version + ".jar").toFile())) {
      assertThat(jar.getManifest().getMainAttributes().getValue("Implementation-Version"))
          .isEqualTo(version);
    }
  }

  @Test
  void itNeedsNoPlaceToWrite() {
    Command.Result version =
        asUser(release.resolve("bin/weft"), "--version").env("XDG_CACHE_HOME", release).run();

    assertThat(version.outOrFail().strip().replace(' ', '-'))
        .isEqualTo(release.getFileName().toString());
    assertThat(version.err()).isEmpty();
    assertThat(release.resolve("LICENSE")).content().contains("Apache License");
  }

  @Test
  void itFindsARoutingEngineOnItsClassPath() {
    Path classes = folder.resolve("classes");
    Command.of("cp", "-r", Project.ROOT.resolve("examples/target/test-classes"), classes)
        .run()
        .outOrFail();

    Command run =
        asUser(
            release.resolve("bin/weft"),
            "run",
            release.resolve("examples/first-fabric.yaml"),
            "--routing",
            "first-port");

    assertThat(run.env("WEFT_CLASSPATH", classes).run().outOrFail())
        .contains("first-port (a plug-in)");
  }

  @Test
  void bashCompletesItsFlags() {
    String script =
        "source \"$0\"; COMP_WORDS=(weft run --rou); COMP_CWORD=2; COMP_LINE='weft run --rou'; _complete_weft; echo ${COMPREPLY[*]}";

    Command bash =
        Command.of("bash", "-c", script, release.resolve("share/bash-completion/completions/weft"));

    assertThat(bash.run().outOrFail()).isEqualTo("--routing\n");
  }

  private static Command asUser(Object... words) {
    Stream<Object> dropRoot =
        System.getProperty("user.name").equals("root")
            ? Stream.of("setpriv", "--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups")
            : Stream.of();
    return Command.of(Stream.concat(dropRoot, Stream.of(words)).toArray())
        .in(folder)
        .env("XDG_CACHE_HOME", folder.resolve("home"))
        .env("XDG_RUNTIME_DIR", "");
  }
}
