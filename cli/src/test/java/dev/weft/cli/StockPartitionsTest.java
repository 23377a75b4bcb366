package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.testing.Daemon;
import dev.weft.testing.Ibsim;
import dev.weft.testing.Peers;
import dev.weft.topology.Guids;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Partitions, judged by stock OpenSM and the diagnostics. */
class StockPartitionsTest {
  private static final String CABLING =
      """
      switches: {s: {ports: 8}, t: {ports: 8, enhanced_port0: false}}
      hosts: {admin: {}, a: {}, b: {}}
      routers: {r: {ports: 1}}
      links: ["admin,a -- s:[1-2]", "b,r -- t:[1-2]", "s:8 -- t:8"]
      """;
  private static final long A = Guids.forName("a/mlx5_0") + 1;
  private static final long B = Guids.forName("b/mlx5_0") + 1;
  private static final String CONF =
      """
      # Keywords, abbreviations, merging, generated keys and groups.
      Default=0x7fff, ipoib, mtu=5 : ALL, ALL_SWITCHES=full, SELF=full ;
      io = 0x8010, ipoib, rate=7, Q_Key=0x1234, TClass=8, FlowLabel=9, defmember=full :
        mgid=ff12:401b::707  # an IP group
        mgid=ff12::1,Q_Key=0xDEADBEEF,rate=3,mtu=2,scope=5,sl=1
        %1$#x, %2$d=limi
        ALL_ROUTERS=both, SELF ;
      first : ALL_CAS=full ; second, indx0 : %2$#x=f ;
      first : %1$#x ;
      0x20 : %1$#x=full, ALL ;
      """
          .formatted(A, B);

  /** Each end port and each cabled switch port: a directed route and a port. */
  private static final List<String> PORTS =
      List.of(
          "0 1",
          "0,1,2 1",
          "0,1,8,1 1",
          "0,1,8,2 1",
          "0,1 0",
          "0,1 1",
          "0,1 2",
          "0,1 8",
          "0,1,8 0",
          "0,1,8 1",
          "0,1,8 2",
          "0,1,8 8");

  @TempDir private Path folder;
  private Path conf;
  private Path file;

  @BeforeEach
  void writeFiles() throws IOException {
    conf = Files.writeString(folder.resolve("partitions.conf"), CONF);
    file =
        Files.writeString(folder.resolve("fabric.yaml"), CABLING + "partitions: partitions.conf\n");
  }

  @Test
  void tablesEnforcementAndGroupsAreThoseOfOpenSm() throws IOException {
    List<String> ours;
    try (ServedFabric fabric = new ServedFabric(file, folder)) {
      ours = state(fabric);
    }
    assertThat(ours).anyMatch(text -> text.contains("0: 0x7fff 0x0001 0x8010 0x0020 0x0000"));

    try (ServedFabric fabric = new ServedFabric(file, folder, "--no-sm");
        Daemon openSm = fabric.openSm("-P", conf)) {
      assertThat(ours).containsExactlyElementsOf(state(fabric));
      assertThat(openSm.terminate()).isZero();
    }
  }

  @Test
  void onHardwareNamesAreDescriptionsAndTheRehearsalShowsTheKeys() throws IOException {
    Path settings =
        Files.writeString(folder.resolve("settings.yaml"), "partitions: [{pkey: 5, full: a}]");
    try (ServedFabric fabric = new ServedFabric(file, folder, "--no-sm")) {
      assertThat(fabric.weft("run", settings, "--hardware").run().outOrFail())
          .containsPattern("P_Key +10 times, such as from 0xffff to 0x7fff on .* index 0")
          .containsPattern("PartEnforceInb +4 times");
      fabric.weft("run", settings, "--hardware", "--apply").run().outOrFail();
      assertThat(fabric.run("smpquery", "-D", "pkeys", "0,1,2"))
          .contains("0: 0x7fff 0x8005 0x0000");
    }
  }

  @Test
  void onIbsimTheTablesAreThoseOfOpenSmToo() throws IOException {
    Path net = folder.resolve("fabric.topo");
    Weft.ok(
        "export",
        Files.writeString(folder.resolve("cabling.yaml"), CABLING),
        "--to",
        "ibnetdiscover",
        "-o",
        net);
    List<Object> apply =
        Weft.process(
            "run",
            file,
            "--hardware",
            "-C",
            "ibsim0",
            "--apply",
            "--state",
            folder.resolve("lids"));
    String admin = "H-" + Guids.digits(Guids.forName("admin/mlx5_0"));

    try (Ibsim ours = Ibsim.start(net);
        Ibsim theirs = Ibsim.start(net)) {
      ours.command(apply).env("SIM_HOST", admin).run().outOrFail();
      theirs
          .command(Peers.tool("opensm"), "--once", "-f", "stdout", "-P", conf)
          .env("SIM_HOST", admin)
          .run()
          .outOrFail();

      Function<Ibsim, List<String>> tables =
          ibsim ->
              PORTS.stream()
                  .map(port -> port.split(" "))
                  .map(
                      words ->
                          ibsim
                              .command(Peers.tool("smpquery"), "-D", "pkeys", words[0], words[1])
                              .env("SIM_HOST", admin)
                              .run()
                              .outOrFail())
                  .toList();
      assertThat(tables.apply(ours))
          .isEqualTo(tables.apply(theirs))
          .anyMatch(table -> table.contains("0x8010"));
    }
  }

  @Test
  void openSmDecodesTheTraps() throws IOException {
    Files.writeString(conf, "Default=0x7fff : ALL, SELF=full ;");
    try (ServedFabric fabric = new ServedFabric(file, folder, "--no-sm");
        Daemon openSm = fabric.openSm("-P", conf, "-D", "0x07", "-s", 0)) {
      int a = lid(fabric, "0,1,2");
      int b = lid(fabric, "0,1,8,1");
      int t = lid(fabric, "0,1,8");

      assertThat(fabric.tool("perfquery", "-t", 20, t, 1).env("SIM_HOST", "a").run().status())
          .isNotZero();
      openSm.await(
          "Bad P_Key:0x7fff on SL:0 from LID1:%d QP1:0x1 to LID2:%d QP2:0x1".formatted(a, t));

      assertThat(fabric.tool("perfquery", "-t", 20, b, 1).env("SIM_HOST", "a").run().status())
          .isNotZero();
      List<String> dump =
          List.of(
              "data_valid...............0xfc00",
              "lid1....................." + a,
              "lid2....................." + b,
              "pkey.....................0x7fff",
              "sl.......................0",
              "qp1......................0x1",
              "qp2......................0x1",
              "sw_lid..................." + t,
              "port_no..................1");
      for (String line : dump) {
        openSm.await(line);
      }
    }
  }

  @Test
  void anExportHoldsThePartitionsItselfAndWarnsOnce() throws IOException {
    Files.writeString(conf, "\uFEFFio=0x10, ipoib, rate=16, shiny : ALL, 0x99=full ;\r\n");

    Weft export = Weft.run("export", file, "--to", "yaml");

    assertThat(export.out())
        .contains(
            "{name: io, pkey: 0x0010, full: [0x0000000000000099], limited: [all], ipoib: true, sl: 0, mtu: 2048, rate: 4xEDR, q_key: 0xb1b}");
    assertThat(export.err().lines())
        .satisfiesExactly(
            line -> assertThat(line).contains("partitions.conf:1: the unknown flag 'shiny'"),
            line ->
                assertThat(line)
                    .contains("partitions.conf:1: no port has GUID 0x0000000000000099"));
  }

  private static List<String> state(ServedFabric fabric) {
    List<String> state = new ArrayList<>();
    for (String port : PORTS) {
      String[] words = port.split(" ");
      state.add(
          port
              + "\n"
              + fabric.run("smpquery", "-D", "pkeys", words[0], words[1])
              + fabric
                  .run("smpquery", "-D", "portinfo", words[0], words[1])
                  .lines()
                  .filter(line -> line.startsWith("PartEnforce"))
                  .toList());
    }
    Stream.of(fabric.run("saquery", "MCMR").split("MCMember Record dump:"))
        .map(group -> group.replaceAll("mlid\\.+\\w+", ""))
        .sorted()
        .forEach(state::add);
    return state;
  }

  private static int lid(ServedFabric fabric, String route) {
    return Integer.parseInt(
        fabric
            .run("smpquery", "-D", "portinfo", route, 0)
            .replaceFirst("(?s).*?\nLid:\\.+(\\d+).*", "$1"));
  }
}
