package dev.weft.examples;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.cli.Main;
import dev.weft.testing.Command;
import dev.weft.testing.Guests;
import dev.weft.testing.Peers;
import dev.weft.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/**
 * What a reader of the manual has at hand: weft, the stock tools, the examples and a site's files.
 */
final class Desk {
  private static final List<String> TOOLS =
      List.of(
          "dot",
          "dump_fts",
          "ibdmchk",
          "iblinkinfo",
          "ibnetdiscover",
          "ibportstate",
          "ibsim",
          "ibsim-run",
          "opensm",
          "osmtest",
          "saquery",
          "sminfo");
  private static final Path RELEASE = Path.of(System.getProperty("weft.release", "none"));
  private static final Path CLASSES =
      Path.of(Desk.class.getProtectionDomain().getCodeSource().getLocation().getPath());

  private final Path folder;
  private final Path bin;
  private final Path files;
  private final String path;

  Desk(Path folder) throws IOException {
    this.folder = folder;
    bin = Files.createDirectory(folder.resolve("bin"));
    files = Files.createDirectory(folder.resolve("files"));
    path =
        Stream.concat(Stream.of(bin), TOOLS.stream().map(tool -> Peers.tool(tool).getParent()))
                .distinct()
                .map(place -> place + ":")
                .collect(joining())
            + System.getenv("PATH");
    Files.createSymbolicLink(
        Files.createDirectory(folder.resolve("weft")).resolve("linux"),
        Files.createDirectories(Guests.CACHE.resolve("weft/linux")));
    Path weft = hasRelease() ? unpackRelease() : writeShim();
    Files.createSymbolicLink(bin.resolve("weft"), weft);
    Files.createSymbolicLink(files.resolve("weft"), weft);
    Files.createDirectory(files.resolve("examples"));
    for (String name : ExamplesTest.examples()) {
      Files.copy(
          Project.ROOT.resolve("examples").resolve(name), files.resolve("examples").resolve(name));
    }
    makeSiteFiles();
  }

  /** JUnit would warn of a link that leads out of its temporary folder. */
  void unlinkGuestCache() throws IOException {
    Files.delete(folder.resolve("weft/linux"));
  }

  static boolean hasRelease() {
    return Files.exists(RELEASE);
  }

  /**
   * Runs commands in one shell, in a folder of their own. The result's output is all that they
   * printed.
   */
  Command.Result run(List<ShellLine> lines) throws IOException {
    Path home = Files.createTempDirectory(folder, "");
    Command.of("cp", "-a", files + "/.", home).run().outOrFail();
    String script =
        Files.readString(CLASSES.resolve("manual.bash"))
            + lines.stream().map(ShellLine::script).collect(joining());
    Path log = Files.createFile(home.resolve(".log"));
    Command.Result result = shell(home, attachment(lines), script).env("LOG", log).run();
    return new Command.Result(
        result.command(), result.status(), Files.readString(log) + result.out(), result.err());
  }

  /**
   * Real hardware is played by a simulated fabric, which has a master unless the commands are to be
   * it.
   */
  private List<Object> attachment(List<ShellLine> lines) {
    if (lines.stream().noneMatch(ShellLine::meansHardware)) {
      return List.of();
    }
    return lines.stream().anyMatch(ShellLine::startsAManagerOnHardware) ? exec("--no-sm") : exec();
  }

  private List<Object> exec(Object... flags) {
    return Stream.of(
            List.<Object>of(bin.resolve("weft"), "exec"),
            List.of(flags),
            List.<Object>of("site.yaml", "--"))
        .flatMap(List::stream)
        .toList();
  }

  private Command shell(Path home, List<Object> attachment, String script) {
    Command shell =
        Command.of(Stream.concat(attachment.stream(), Stream.of("bash", "-c", script)).toArray())
            .in(home)
            .env("PATH", path)
            .env("SYSFS_PATH", home.resolve("sys"))
            .env("XDG_STATE_HOME", home.resolve(".state"))
            .env("JAVA_HOME", System.getProperty("java.home"))
            // These runs are too short to repay the optimising compiler.
            .env("WEFT_JAVA_OPTS", "-XX:TieredStopAtLevel=1")
            .env("XDG_CACHE_HOME", folder)
            .env("IBSIM_SOCKNAME", "weft-manual-" + home.getFileName());
    if (script.contains("--vm")) {
      shell.env("WEFT_KERNEL", Peers.kernel()).env("WEFT_NO_KVM", 1);
    }
    Stream.of("HOME", "XDG_RUNTIME_DIR", "OSM_CACHE_DIR", "OSM_TMP_DIR")
        .forEach(name -> shell.env(name, home));
    return shell;
  }

  private void makeSiteFiles() throws IOException {
    String plan =
        Files.readString(
            Files.copy(files.resolve("examples/first-fabric.yaml"), files.resolve("plan.yaml")));
    Files.writeString(
        files.resolve("site.yaml"),
        plan + "srp: {targets: [{port: node16, luns: [1GiB]}], mapping: all}\n");
    Files.createFile(
        Files.createDirectories(files.resolve("sys/class/infiniband_srp/srp-mlx5_0-1"))
            .resolve("add_target"));
    shell(
            files,
            exec(),
            "ibnetdiscover >site.topo && dump_fts >site.fts && cp site.topo last-week.topo")
        .run()
        .outOrFail();
    Path changed =
        Files.writeString(
            folder.resolve("changed.yaml"),
            plan.replace("node[01-08] -- leaf1:[1-8]", "node[01-08] -- leaf1:[9,2-8]")
                .replace(
                    "leaf[1-2]:[37-40] -- spine2:[1-8]",
                    "leaf[1-2]:[37-39] -- spine2:[1-3,5-7]\n  - {ends: leaf2:40 -- spine2:8, rate: 1xSDR}"));
    InProcess.weft("export", changed, "--to", "ibnetdiscover", "-o", files.resolve("today.topo"))
        .outOrFail();
    int status =
        ToolProvider.findFirst("jar")
            .orElseThrow()
            .run(
                System.out,
                System.err,
                "cf",
                files.resolve("my-router.jar").toString(),
                "-C",
                CLASSES.toString(),
                "META-INF/services",
                "-C",
                CLASSES.toString(),
                "dev/weft/examples");
    assertThat(status).isZero();
  }

  private Path unpackRelease() throws IOException {
    Path place = Files.createDirectory(folder.resolve("release"));
    Command.of("tar", "-xzf", RELEASE, "-C", place, "--strip-components=1").run().outOrFail();
    Path target = Files.createDirectory(folder.resolve("target"));
    Files.copy(RELEASE, target.resolve(RELEASE.getFileName()));
    Files.createSymbolicLink(files.resolve("target"), target);
    return place.resolve("bin/weft");
  }

  private Path writeShim() throws IOException {
    Path shim =
        Files.writeString(
            folder.resolve("shim"),
            """
        #!/bin/sh
        exec "$JAVA_HOME/bin/java" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -cp '%s':"$WEFT_CLASSPATH" %s "$@"
        """
                .formatted(System.getProperty("java.class.path"), Main.class.getName()));
    assertThat(shim.toFile().setExecutable(true)).isTrue();
    return shim;
  }
}
