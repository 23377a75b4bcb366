package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.sa.JoinState;
import dev.weft.testing.Command;
import dev.weft.testing.Peers;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Our manager's multicast groups and trees, as the stock tools see them. */
class StockMulticastTest {
  private static final List<String> RECEIVERS =
      List.of("node0001", "node0002", "node0003", "node0016");
  private static final String SENDER = "node0009";

  @TempDir private static Path folder;
  @AutoClose private static ServedFabric fabric;

  @BeforeAll
  static void joinTheBroadcastGroup() throws IOException {
    fabric = ServedFabric.tree(4, folder);
    try (InputStream source = StockMulticastTest.class.getResourceAsStream("join.c")) {
      Files.copy(source, folder.resolve("join.c"));
    }
    Path libibumad = Peers.library("libibumad.so.3");
    Path include = Peers.header("infiniband").getParent();
    Command.of(
            Peers.tool("cc"),
            "-I",
            include,
            "-o",
            "join",
            "join.c",
            libibumad,
            "-Wl,-rpath," + libibumad.getParent())
        .in(folder)
        .run()
        .outOrFail();
    RECEIVERS.forEach(host -> join(host, JoinState.FULL));
    join(SENDER, JoinState.SEND_ONLY);

    // A join is answered before the switches are written.
    Instant deadline = Instant.now().plusSeconds(60);
    while (fabric.run("dump_fts", "-M").split("0xc000 ", -1).length <= 8) {
      assertThat(Instant.now()).as("the tree has its 8 switches").isBefore(deadline);
    }
  }

  @Test
  void saqueryListsTheGroupItsMembersAndItsBlocks() {
    assertThat(fabric.run("saquery", "-g"))
        .containsPattern(
            "MGID\\.+ff12:401b:ffff::ffff:ffff\\s+Mlid\\.+0xC000\\s+Mtu\\.+0x84\\s+pkey\\.+0xFFFF\\s+Rate\\.+0x83");
    assertThat(fabric.run("saquery", "--smkey", 1, "-m"))
        .contains(RECEIVERS)
        .contains(SENDER)
        .doesNotContain("node0004");
    assertThat(fabric.run("saquery", "MFTR", lid("leaf01")))
        .containsPattern("0xc000\\s+0x00(0e|16)");
  }

  @Test
  void ibrouteShowsTheReceiversPortsAndNotTheSenders() {
    assertThat(portsOfGroup("leaf01")).hasSize(3).contains(1, 2);
    assertThat(portsOfGroup("leaf05")).hasSize(1).doesNotContain(1, 2);
    assertThat(portsOfGroup("leaf03")).isEmpty();
  }

  @Test
  void ibtracertFollowsTheTreeToMembersAlone() {
    assertThat(trace("node0016").outOrFail())
        .containsSubsequence("leaf01", "spine", "core", "spine", "leaf08", "node0016");
    assertThat(trace("node0004").status()).isNotZero();
  }

  @Test
  void ibdmchkFindsTheGroupConnected() {
    Path dump = folder.resolve("dump");
    fabric.weft("run", "--hardware", "--dump", dump).env("SIM_HOST", "node0005").run();

    assertThat(Ibdmchk.check(dump))
        .contains("Multicast Group:0xC000 has:8 switches and:4 HCAs")
        .doesNotContain("-E-", "-W-");
  }

  private static void join(String host, int state) {
    fabric.command(folder.resolve("join"), state).env("SIM_HOST", host).run().outOrFail();
  }

  private static Command.Result trace(String host) {
    return fabric.tool("ibtracert", "-m", "0xc000", lid("node0001"), lid(host)).run();
  }

  /** ibroute puts an x in the column of each port, two characters wide. */
  private static List<Integer> portsOfGroup(String sw) {
    String row =
        fabric
            .run("ibroute", "-M", lid(sw))
            .lines()
            .filter(line -> line.startsWith("0xc000"))
            .findFirst()
            .orElse("");
    return IntStream.rangeClosed(0, 4)
        .filter(port -> row.startsWith("x", "     Ports: ".length() + 2 * port))
        .boxed()
        .toList();
  }

  private static int lid(String node) {
    Matcher lid =
        Pattern.compile("LID start 0x(\\p{XDigit}+)")
            .matcher(fabric.tool("ibaddr").env("SIM_HOST", node).run().outOrFail());
    assertThat(lid.find()).isTrue();
    return Integer.parseInt(lid.group(1), 16);
  }
}
