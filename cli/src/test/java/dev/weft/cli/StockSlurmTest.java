package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.testing.Command;
import dev.weft.testing.Daemon;
import dev.weft.testing.Peers;
import dev.weft.topology.hostlist.Hostlist;
import dev.weft.topology.input.Location;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Debian's slurmctld loads our topology.conf. It listens on loopback, and munged on a Unix socket.
 */
class StockSlurmTest {
  /** A switch's line, in our file and from scontrol alike. */
  private static final Pattern SWITCH =
      Pattern.compile(
          "(?m)^SwitchName=(\\S+)(?: Level=\\d+ LinkSpeed=\\d+)?(?: Nodes=(\\S+))?(?: Switches=(\\S+))? *$");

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
      SlurmctldPort=%d
      CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
      SlurmUser=%s
      PluginDir=%s
      AuthInfo=socket=%4$s/munge.socket
      StateSaveLocation=%4$s
      SlurmctldPidFile=%4$s/slurmctld.pid
      MailProg=/bin/true
      TopologyPlugin=topology/tree
      %5$s
      PartitionName=all Nodes=ALL
      """;

  /** {@code hosts} are all those below it, at any depth. */
  private record Switch(Set<String> hosts, Set<String> children) {}

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "generate: {fat_tree: {radix: 4, levels: 3}}",
        "generate: {torus: {dims: 3x3, hosts_per_switch: 2}}",
        """
    switches: {"leaf[1-3],spine[1-2]": {ports: 16}}
    hosts: {"gpu[08-11]": {hcas: 2}, ufm: {}, "007": {}}
    links:
      - gpu[08-11]/mlx5_0 -- leaf1:[1-4]
      - gpu[08-11]/mlx5_1 -- leaf2:[1-4]
      - 007 -- leaf3
      - ufm -- spine1:9
      - leaf[1-3]:15 -- spine1:[1-3]
      - leaf[1-3]:16 -- spine2:[1-3]
    """
      })
  void slurmShowsTheTreeThatWeWrote(String fabric) throws IOException {
    Path conf = folder.resolve("topology.conf");
    Weft export =
        Weft.run(
            "export",
            Files.writeString(folder.resolve("site.yaml"), fabric),
            "--to",
            "slurm-conf",
            "-o",
            conf);
    assertThat(export.status()).as(export.err()).isZero();
    Map<String, Switch> written = tree(Files.readString(conf));
    Set<String> hosts = new TreeSet<>();
    written.values().forEach(sw -> hosts.addAll(sw.hosts));

    assertThat(tree(shownBySlurm(hosts))).hasSizeGreaterThan(5).isEqualTo(written);
  }

  private String shownBySlurm(Set<String> hosts) throws IOException {
    Path slurmctld = Peers.tool("slurmctld");
    Path plugins = Peers.library("libslurmfull.so").toRealPath().getParent();
    int port = freePort();
    // Nodes in the state FUTURE are never contacted.

    Path conf =
        Files.writeString(
            folder.resolve("slurm.conf"),
            SLURM_CONF.formatted(
                port,
                System.getProperty("user.name"),
                plugins,
                folder,
                hosts.stream()
                    .map("NodeName=%s NodeAddr=127.0.0.1 State=FUTURE"::formatted)
                    .collect(Collectors.joining("\n"))));
    Path shim = folder.resolve("loopback.so");
    Command.of(Peers.tool("cc"), "-shared", "-fPIC", "-o", shim, "-xc", "-")
        .input(LOOPBACK_NAME)
        .run()
        .outOrFail();
    try (Daemon munged = munged(shim)) {
      munged.await("work threads");
      try (Daemon controller =
          Command.of(slurmctld, "-D", "-f", conf).in(folder).env("LD_PRELOAD", shim).start()) {
        controller.await("Running as primary controller");
        String shown =
            Command.of(Peers.tool("scontrol"), "show", "topology")
                .env("SLURM_CONF", conf)
                .env("LD_PRELOAD", shim)
                .run()
                .outOrFail();
        assertThat(listeners(port)).containsExactly("0100007F");
        // Slurm remarks on a host with several rails, and keeps it at each leaf.
        assertThat(controller.log().replace("Multiple leaf switches contain nodes", ""))
            .doesNotContainPattern("(?i)(error|warning).*(switch|topology)");
        controller.terminate();
        return shown;
      }
    }
  }

  private Daemon munged(Path shim) throws IOException {
    Path key = Files.writeString(folder.resolve("munge.key"), UUID.randomUUID().toString());
    Files.setPosixFilePermissions(key, PosixFilePermissions.fromString("rw-------"));
    // It wants a folder that all users can enter, unless it is forced.
    return Command.of(
            Peers.tool("munged"),
            "--foreground",
            "--force",
            "--key-file=" + key,
            "--socket=" + folder.resolve("munge.socket"),
            "--pid-file=" + folder.resolve("munged.pid"),
            "--seed-file=" + folder.resolve("munged.seed"))
        .env("LD_PRELOAD", shim)
        .start();
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
      return socket.getLocalPort();
    }
  }

  /** The addresses that listen on a port, as the kernel prints them. */
  private static List<String> listeners(int port) throws IOException {
    return Pattern.compile("(\\w+):%04X 0+:0000 0A".formatted(port))
        .matcher(Files.readString(Path.of("/proc/net/tcp")))
        .results()
        .map(found -> found.group(1))
        .toList();
  }

  /** Slurm works out the hosts below a parent, and for our file this does. */
  private static Map<String, Switch> tree(String text) {
    Map<String, Switch> tree = new TreeMap<>();
    for (Matcher line = SWITCH.matcher(text); line.find(); ) {
      Switch sw = new Switch(names(line.group(2)), names(line.group(3)));
      if (sw.hosts.isEmpty()) {
        sw.children.forEach(child -> sw.hosts.addAll(tree.get(child).hosts));
      }
      tree.put(line.group(1), sw);
    }
    return tree;
  }

  private static Set<String> names(String hostlist) {
    return new TreeSet<>(
        hostlist == null ? List.of() : Hostlist.expand(hostlist, Location.of("Slurm")));
  }
}
