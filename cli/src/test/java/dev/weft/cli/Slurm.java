package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.testing.Command;
import dev.weft.testing.Daemon;
import dev.weft.testing.Peers;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * Debian's Slurm, for this user alone. Its daemons listen on loopback, and munged on a Unix socket.
 */
final class Slurm implements AutoCloseable {
  /**
   * Slurm can only bind to all addresses or to that of the machine's name, so that name changes.
   */
  private static final String LOOPBACK_NAME =
      """
      #include <stdio.h>
      int gethostname(char *name, size_t size) { return snprintf(name, size, "127.0.0.1") < 0; }
      """;

  private static final String SLURM_CONF =
      """
      ClusterName=weft
      SlurmctldHost=127.0.0.1
      SlurmctldPort=%1$d
      SlurmdPort=%2$d
      CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
      SlurmUser=%3$s
      SlurmdUser=%3$s
      PluginDir=%4$s
      AuthInfo=socket=%5$s/munge.socket
      StateSaveLocation=%5$s
      SlurmdSpoolDir=%5$s
      SlurmctldPidFile=%5$s/slurmctld.pid
      SlurmdPidFile=%5$s/slurmd.pid
      MailProg=/bin/true
      ProctrackType=proctrack/pgid
      %6$s
      PartitionName=all Nodes=ALL Default=YES
      """;

  private static final String LOOPBACK = "0100007F";
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  private final Path folder;
  private final Path shim;
  private final Path conf;
  private final Deque<Daemon> daemons = new ArrayDeque<>();
  private boolean hasNode;

  /** Nothing runs yet. {@code settings} are further lines of slurm.conf, with the nodes. */
  Slurm(Path folder, String settings) throws IOException {
    this.folder = folder;
    Peers.tool("slurmctld");
    Path plugins = Peers.library("libslurmfull.so").toRealPath().getParent();
    try (ServerSocket controller = freePort();
        ServerSocket node = freePort()) {
      conf =
          Files.writeString(
              folder.resolve("slurm.conf"),
              SLURM_CONF.formatted(
                  controller.getLocalPort(),
                  node.getLocalPort(),
                  System.getProperty("user.name"),
                  plugins,
                  folder,
                  settings));
    }
    shim = folder.resolve("loopback.so");
    Command.of(Peers.tool("cc"), "-shared", "-fPIC", "-o", shim, "-xc", "-")
        .input(LOOPBACK_NAME)
        .run()
        .outOrFail();
  }

  Daemon startController() throws IOException {
    Path key = Files.writeString(folder.resolve("munge.key"), UUID.randomUUID().toString());
    Files.setPosixFilePermissions(key, PosixFilePermissions.fromString("rw-------"));
    // It wants a folder that all users can enter, unless it is forced.
    start(
        "work threads",
        command(
            "munged",
            "--foreground",
            "--force",
            "--key-file=" + key,
            "--socket=" + folder.resolve("munge.socket"),
            "--pid-file=" + folder.resolve("munged.pid"),
            "--seed-file=" + folder.resolve("munged.seed")));
    return start("Running as primary controller", command("slurmctld", "-D"));
  }

  void startNode(String name) throws IOException {
    Peers.tool("scancel");
    start("started on", command("slurmd", "-D", "-N", name, "-d", Peers.tool("slurmstepd")));
    hasNode = true;
  }

  /** One of Slurm's programs, in the folder. */
  Command command(String tool, Object... arguments) {
    return Command.of(Stream.concat(Stream.of(Peers.tool(tool)), Stream.of(arguments)).toArray())
        .in(folder)
        .env("SLURM_CONF", conf)
        .env("LD_PRELOAD", shim);
  }

  /** Returns once no job waits or runs. */
  void awaitJobs() {
    Instant deadline = Instant.now().plus(PATIENCE);
    for (String queue = queue(); !queue.isBlank(); queue = queue()) {
      assertThat(Instant.now()).as(queue).isBefore(deadline);
      LockSupport.parkNanos(Duration.ofMillis(200).toNanos());
    }
  }

  /** The daemons have this many TCP listeners, and each is on loopback. */
  void assertListensOnLoopback(int count) throws IOException {
    Set<String> sockets = new HashSet<>();
    for (Daemon daemon : daemons) {
      try (Stream<Path> files = Files.list(Path.of("/proc/" + daemon.pid() + "/fd"))) {
        files.map(Slurm::target).forEach(sockets::add);
      }
    }
    List<String> addresses = new ArrayList<>();
    for (Path table :
        Stream.of("tcp", "tcp6")
            .map(Path.of("/proc/net")::resolve)
            .filter(Files::exists)
            .toList()) {
      Files.readAllLines(table).stream()
          .map(line -> line.strip().split(" +"))
          .filter(
              fields -> fields[3].equals("0A") && sockets.contains("socket:[" + fields[9] + "]"))
          .forEach(fields -> addresses.add(fields[1].split(":")[0]));
    }
    assertThat(addresses).hasSize(count).containsOnly(LOOPBACK);
  }

  /** A job's processes are no children of slurmd, so Slurm itself must end them. */
  @Override
  public void close() throws IOException {
    try {
      if (hasNode) {
        command("scancel", "--partition=all").run();
        awaitJobs();
      }
    } finally {
      for (Daemon daemon : daemons) {
        List<ProcessHandle> helpers =
            ProcessHandle.of(daemon.pid()).stream().flatMap(ProcessHandle::descendants).toList();
        try (daemon) {
          daemon.terminate();
        }
        helpers.forEach(ProcessHandle::destroyForcibly);
      }
    }
  }

  private String queue() {
    return command("squeue", "--noheader", "--format=%i %T %r").run().outOrFail();
  }

  private Daemon start(String whenReady, Command command) throws IOException {
    Daemon daemon = command.start();
    daemons.push(daemon);
    daemon.await(whenReady);
    return daemon;
  }

  private static String target(Path descriptor) {
    try {
      return Files.readSymbolicLink(descriptor).toString();
    } catch (IOException closedMeanwhile) {
      return "";
    }
  }

  private static ServerSocket freePort() throws IOException {
    return new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"));
  }
}
