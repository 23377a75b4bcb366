package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.testing.Command;
import dev.weft.testing.Daemon;
import dev.weft.testing.PlainFiles;
import dev.weft.topology.Guids;
import dev.weft.topology.Link;
import dev.weft.topology.Node;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code check} beside ibdmchk, on our tables and on those of stock OpenSM. */
class CheckJudgedTest {
  private static final Pattern MISSING = Pattern.compile("Found (\\d+) missing paths");
  private static final Pattern BROKEN = Pattern.compile("which breaks (\\d+) route");

  @TempDir private Path folder;

  /** Wrong entries make detours, dead ends and loops of both kinds. */
  @Test
  void agreesOnTablesDamagedAtRandom() throws IOException {
    Set<String> verdicts = new HashSet<>();
    for (int seed = 1; seed <= 16; seed++) {
      Random random = new Random(seed);
      StringBuilder text =
          new StringBuilder("generate: {torus: {dims: 3x3, hosts_per_switch: 1}}\nscenario:\n");
      Topology torus = PlainFiles.parse(text + "  - {}", "torus", Set.of("scenario")).topology();
      List<Link> links =
          torus.links().stream().filter(link -> torus.node(link.b()).isSwitch()).toList();
      List<Node> hosts = torus.nodes().stream().filter(Node::isHostAdapter).toList();
      for (int step = 0; step < 1 + seed % 4; step++) {
        PortRef exit = links.get(random.nextInt(links.size())).a();
        text.append(
            "  - {set_route: {switch: %s, to: %s, port: %d}}\n"
                .formatted(
                    torus.node(exit).name(),
                    hosts.get(random.nextInt(hosts.size())).name(),
                    random.nextInt(8) == 0 ? 255 : exit.port()));
      }
      Path file = Files.writeString(folder.resolve("damaged.yaml"), text);
      Weft.ok("run", file, "--dump", folder);
      verdicts.add(assertAgreement(Checked.of(file)));
    }
    assertThat(verdicts).containsExactlyInAnyOrder("sound", "unreachable", "credit loop");
  }

  @ParameterizedTest
  @CsvSource({"torus --dims 7, minhop, credit loop", "fat-tree --radix 4 --levels 3, ftree, sound"})
  void agreesOnOpenSmsTablesThroughThePassthrough(String design, String engine, String verdict)
      throws IOException {
    Path file = folder.resolve("fabric.yaml");
    Weft.ok(
        Stream.concat(Stream.of(("gen " + design).split(" ")), Stream.of("-o", file)).toArray());
    try (ServedFabric fabric = new ServedFabric(file, folder, "--no-sm");
        Daemon openSm = fabric.openSm("-R", engine, "-D", "0x43")) {
      Checked checked = onHardware(fabric);
      assertThat(assertAgreement(checked)).isEqualTo(verdict);
      assertThat(fabric.weft("trace", "--hardware", 1, 9).run().outOrFail())
          .contains(": delivered");
      assertThat(checked.kinds())
          .isEqualTo(verdict.equals("sound") ? List.of() : List.of("error credit_loop"));
    }
  }

  /** On one VL each of these has a loop. Only the VLs tell the sound ones from the rest. */
  @ParameterizedTest
  @CsvSource({"lash, 7, true", "dfsssp, 4x5, true", "minhop, 7, false"})
  void followsTheSlsAndVlsOfOpenSmsEngines(String engine, String dims, boolean isSound)
      throws IOException {
    try (ServedFabric fabric = new ServedFabric(torus(dims), folder, "--no-sm");
        Daemon openSm = fabric.openSm("-R", engine, "-Q", "-D", "0x43")) {
      Checked checked = onHardware(fabric);
      assertThat(checked.has("credit_loop")).as("%s", checked.report()).isEqualTo(!isSound);
      assertThat(checked.status()).isEqualTo(isSound ? 0 : 1);
      assertThat(checked.report().get("unchecked")).isEmpty();
      assertThat(Ibdmchk.checkAdapters(folder)).contains("-E- credit loops in routing");
    }
  }

  @Test
  void slsThatShareAVlBreakNoLoop() throws IOException {
    Path conf =
        Files.writeString(
            folder.resolve("opensm.conf"), "qos TRUE\nqos_sl2vl 2,2,2,2,2,2,2,2,0,0,0,0,0,0,0,0\n");
    try (ServedFabric fabric = new ServedFabric(torus("7"), folder, "--no-sm");
        Daemon openSm = fabric.openSm("-F", conf, "-R", "lash")) {
      assertThat(onHardware(fabric).causes())
          .anyMatch(cause -> cause.contains("can deadlock on VL 2:"));
    }
  }

  @Test
  void saysSoIfTheSlsCannotBeRead() throws IOException {
    try (ServedFabric fabric = new ServedFabric(torus("7"), folder, "--no-sm")) {
      fabric.openSm("-R", "lash", "-Q").close();
      Checked checked = onHardware(fabric);
      assertThat(checked.causes()).anyMatch(cause -> cause.contains("its VLs could not be read"));
      assertThat(checked.report().get("unchecked").toString()).contains("the SLs and VLs of paths");
    }
  }

  @Test
  void readsTheBroadcastGroupOfOpenSm() throws IOException {
    Path conf =
        Files.writeString(
            folder.resolve("partitions.conf"), "Default=0x7fff,ipoib,rate=7:ALL=full;\n");
    Path file = SmallTree.with("c[1-4]: {} => c[1-2]: {};  c[3-4]: {rate: 4xDDR}", folder);
    try (ServedFabric fabric = new ServedFabric(file, folder, "--no-sm");
        Daemon openSm = fabric.openSm("-P", conf)) {
      Checked checked = onHardware(fabric);
      assertThat(checked.kinds()).containsExactly("error too_slow_for_broadcast");
      assertThat(checked.ports(0)).containsExactly("c3/mlx5_0:1", "c4/mlx5_0:1");
    }
  }

  private Path torus(String dims) throws IOException {
    return Files.writeString(
        folder.resolve("torus.yaml"),
        "generate: {torus: {dims: %s, hosts_per_switch: 1}}\n".formatted(dims));
  }

  @Test
  void twoSwappedCablesAreOneFinding() throws IOException {
    Path real = SmallTree.with("b[1-4] -- leaf2:[1-4] => b2,b1,b3,b4 -- leaf2:[1-4]", folder);
    try (ServedFabric fabric = new ServedFabric(real, folder)) {
      Checked checked = onHardware(fabric, SmallTree.with("", folder));
      assertThat(checked.kinds()).containsExactly("warning miscabled");
      assertThat(checked.ports(0))
          .containsExactlyInAnyOrder("leaf2:1", "leaf2:2", "b1/mlx5_0:1", "b2/mlx5_0:1");
    }
  }

  /** On hardware the file is only a plan, and its GUIDs need not be the fabric's. */
  @Test
  void aFileSuppliesKeysAndCablingOnHardware() throws IOException {
    String keyed = "sm: [{host: a1, m_key: 0x5, m_key_protection: 2}]";
    Path real =
        SmallTree.with(
            keyed
                + "& c[1-4]: {} => c[1-3]: {};  c4: {guid: 0xc400} & c4 -- leaf3:4 => c4 -- leaf3:9",
            folder);
    try (ServedFabric fabric = new ServedFabric(real, folder)) {
      Path plan = SmallTree.with(keyed, folder);
      Checked checked = onHardware(fabric, plan);
      assertThat(checked.kinds()).containsExactly("warning miscabled");
      assertThat(checked.ports(0)).containsExactly("leaf3:9", "c4/mlx5_0:1", "leaf3:4");
      Path keysAlone = Files.writeString(folder.resolve("keys.yaml"), keyed);
      Path names = Files.writeString(folder.resolve("names"), "0xc400 \"store mlx5_1\"\n");
      assertThat(
              fabric
                  .weft("trace", "--hardware", "--node-name-map", names, keysAlone, "b1", "store")
                  .run()
                  .outOrFail())
          .contains("delivered", "leaf3:9 -> store/mlx5_1:1");
    }
  }

  @Test
  void findsWhatOnlyHardwareCanHave() throws IOException {
    Path net = folder.resolve("small.topo");
    Weft.ok(
        "export",
        SmallTree.with("c[1-4]: {} => c[1-2]: {};  c3: {lid: 77};  c4: {lid: 77}", folder),
        "--to",
        "ibnetdiscover",
        "-o",
        net);
    try (OnIbsim ibsim = new OnIbsim(net, folder)) {
      ibsim.console("Guid \"%s\" %d", ibsim.id("b2"), Guids.forName("b1/mlx5_0"));
      Checked checked = parse(ibsim.weft("check", "--json"));
      assertThat(checked.kinds())
          .as("%s", checked.causes())
          .containsExactly("error duplicate_guid", "error no_master", "error duplicate_lid");
    }
  }

  private static Checked onHardware(ServedFabric fabric, Object... file) throws IOException {
    return parse(
        fabric.weft(
            Stream.concat(Stream.of("check", "--hardware", "--json"), Stream.of(file)).toArray()));
  }

  private static Checked parse(Command command) throws IOException {
    var result = command.run();
    assertThat(result.status()).as(result.err()).isIn(0, 1);
    return new Checked(result.status(), Weft.json(result.out()));
  }

  /** ibdmchk looks for credit loops only once no path is missing. */
  private String assertAgreement(Checked checked) {
    String judged = Ibdmchk.checkAdapters(folder);
    assertThat(sum(BROKEN, String.join("\n", checked.causes())))
        .as(judged)
        .isEqualTo(sum(MISSING, judged));
    if (checked.has("unreachable")) {
      return "unreachable";
    }
    assertThat(judged)
        .contains(
            checked.has("credit_loop")
                ? "-E- credit loops in routing"
                : "-I- no credit loops found");
    return checked.has("credit_loop") ? "credit loop" : "sound";
  }

  private static int sum(Pattern pattern, String text) {
    return pattern
        .matcher(text)
        .results()
        .mapToInt(match -> Integer.parseInt(match.group(1)))
        .sum();
  }
}
