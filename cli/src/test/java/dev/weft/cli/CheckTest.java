package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.session.analysis.check.FindingKind;
import dev.weft.testing.Captures;
import dev.weft.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CheckTest {
  /** Each line: the one finding, a port that it names, words of its cause, and the fault. */
  private static final String FAULTS =
      """
      warning slow_link | leaf3:4 | runs at 1xHDR, and both ends support 4xHDR | c4 -- leaf3:4 => {ends: c4 -- leaf3:4, rate: 1xHDR}
      warning slow_link | leaf3:4 | runs at 2xHDR | c4 -- leaf3:4 => {ends: c4 -- leaf3:4, rate: 2xHDR}
      warning slow_link | spine2:3 | runs at 4xEDR | {at: 1s, cable_rate: {port: "leaf3:6", rate: 4xEDR}}
      warning slower_than_siblings | c4/mlx5_0:1 | 3 of that switch's 4 links | c[1-4]: {} => c[1-3]: {};  c4: {rate: 4xEDR}
      error port_not_active | b2/mlx5_0:1 | stuck in | {at: boot, reject_sets: {port: b2, attribute: PortInfo}}
      error silent_node | leaf2:2 | b2/mlx5_0 has a link, but answers no SMP | {at: boot, silent_sma: b2}
      error silent_node | leaf3:6 | spine2 has a link | {at: 1s, silent_sma: spine2}
      error silent_node | spine1:2 | leaf2 has a link | {at: boot, silent_sma: leaf2}
      error silent_node | leaf2:2 | answers only some | {at: boot, mad_loss: {port: b2, attribute: PortInfo}}
      error silent_node | leaf2:2 | M_Key at protection level 2 or 3 | {at: boot, set_m_key: {port: b2, m_key: 0x77, protection: 2}}
      error unknown_m_key | b2/mlx5_0:1 | level 1 | {at: boot, set_m_key: {port: b2, m_key: 0x77, protection: 1}}
      error unknown_m_key | leaf2:0 | level 1 | {at: boot, set_m_key: {port: leaf2, m_key: 0x77, protection: 1}}
      warning unknown_m_key | b2/mlx5_0:1 | another M_Key | {at: 1s, set_m_key: {port: b2, m_key: 0x77}}
      error duplicate_guid | c4/mlx5_0 | duplicate GUID 0x0000000000001200 | c[1-4]: {} => c[1-2]: {};  c3: {guid: 0x1200};  c4: {guid: 0x1200}
      error duplicate_lid | c4/mlx5_0:1 | LID 77 | c[1-4]: {} => c[1-2]: {};  c3: {lid: 77};  c4: {lid: 77}
      error no_master | | no port runs a subnet manager | {at: 1s, stop_sm: a1}
      error several_masters | c1/mlx5_0:1 | each say that they are master | sm: [{host: a1}, {host: c1}] & {at: boot, mad_loss: {attribute: Notice}} & {at: boot, link_down: "leaf3:[5-6]"} & {at: 1s, link_up: "leaf3:[5-6]"}
      error separate_subnet | c4/mlx5_0:1 | no manager | - c4 -- leaf3:4 =>
      warning separate_subnet | d2/mlx5_0:1 | its own manager on d1/mlx5_0:1 | hosts: => hosts:;  d[1-2]: {} & links: => links:;  - d1 -- d2 & sm: [{host: a1}, {host: d1}]
      warning missing_link | spine2:3 | is in the file, but is down | {at: 1s, link_down: "leaf3:6"}
      error missing_node | spine1:3 | cuts off 4 more nodes | {at: 1s, power_off: leaf3}
      error missing_node | leaf3:5 | spine1 is in the file | {at: 1s, power_off: spine1}
      error missing_node | a1/mlx5_0:1 | cuts off 15 more nodes | {at: 1s, link_down: a1}
      warning loopback_cable | leaf2:8 | back to itself | links: => links:;  - leaf2:7 -- leaf2:8
      error unreachable | leaf1:0 | leaf1 has no route to c2/mlx5_0:1, which breaks 4 routes | {at: 1s, set_route: {switch: leaf1, to: c2, port: 255}}
      error unreachable | leaf3:1 | to c1/mlx5_0:1, which breaks 11 routes | {at: 1s, set_route: {switch: leaf3, to: c2, port: 1}}
      error unreachable | leaf3:9 | into a link that is down | {at: 1s, set_route: {switch: leaf3, to: c2, port: 9}}
      error unreachable | c2/mlx5_0:1 | round a forwarding loop, which breaks 11 routes | {at: 1s, set_route: {switch: leaf3, to: c2, port: 5}}
      error unreachable_master | leaf1:0 | leaf1 has no route for queries | sm: {host: spine1} & {at: 1s, set_route: {switch: leaf1, to: spine1, port: 255}}
      warning unbalanced_routes | leaf1:5 | carries 32 routes | {at: 1s, set_route: {switch: leaf1, to: "b[1-4],c[1-4]", port: 5}}
      warning uneven_uplinks | leaf3:6 | leaf3 has 1 uplink, and 2 of the 3 | - leaf3:6 -- spine2:3 =>
      warning error_counters | spine2:3 | leaf3:6 has SymbolErrorCounter 3 | {at: 1s, symbol_errors: {port: "leaf3:6", count: 3}}
      warning error_counters | b2/mlx5_0:1 | LinkDownedCounter 12 | {at: 1s, link_flap: {port: b2, times: 12, period: 200ms}}
      warning error_counters | leaf1:2 | PortXmitDiscards 100000 | {at: 1s, set_counter: {port: "leaf1:2", counter: PortXmitDiscards, value: 100000}}
      warning no_shared_partition | c4/mlx5_0:1 | it has the P_Key 0x7fff | partitions: [{name: most, pkey: 0x10, full: "a[1-4],b[1-4],c[1-3]"}]
      info no_shared_partition | c1/mlx5_0:1 | share no partition | partitions: [{name: x, pkey: 0x10, full: "a[1-4],b[1-4]"}, {name: y, pkey: 0x20, full: "c[1-4]"}]
      """;

  /** These have a slow cable on purpose, or pull one under load. */
  private static final Map<String, String> FAULTS_OF_EXAMPLES =
      Map.of(
          "gpu-cluster.yaml",
          "warning slow_link",
          "storage-lab.yaml",
          "warning slow_link",
          "split-cable.yaml",
          "warning slow_link",
          "local-port-number.yaml",
          "warning slow_link",
          "failure-under-load.yaml",
          "warning error_counters");

  @TempDir private Path folder;

  static Stream<Arguments> faults() {
    return FAULTS.lines().map(line -> Arguments.of((Object[]) line.split(" *\\| *")));
  }

  /**
   * From a, the switch is reached in the default partition and b in the other, whichever is first.
   */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void countersAreReadInAPartitionThatEachPortIsIn(boolean index0) throws IOException {
    String fabric =
        """
      switches: {s: {ports: 4}}
      hosts: {admin: {}, a: {}, b: {}}
      links: ["admin,a,b -- s:[1-3]"]
      sm: {host: admin}
      partitions: [{pkey: 0x7fff, full: all_switches}, {pkey: 0x10, full: "a,b", index0: %s}]
      scenario: [{at: 1s, symbol_errors: {port: "s:1", count: 3}}, {symbol_errors: {port: b, count: 4}}]
      """
            .formatted(index0);

    Checked checked =
        Checked.of(Files.writeString(folder.resolve("keys.yaml"), fabric), "--on", "a");

    assertThat(checked.report().get("unchecked")).isEmpty();
    assertThat(checked.causes())
        .containsExactly("s:1 has SymbolErrorCounter 3", "b/mlx5_0:1 has SymbolErrorCounter 4");
  }

  @ParameterizedTest
  @MethodSource("faults")
  void oneFaultGivesItsFindingAndNoOther(String kind, String port, String cause, String fault)
      throws IOException {
    Checked checked = Checked.of(SmallTree.with(fault, folder));
    assertThat(checked.kinds()).as("%s", checked.causes()).containsExactly(kind);
    assertThat(checked.causes().get(0)).contains(cause);
    assertThat(checked.ports(0)).containsAll(port.isEmpty() ? List.of() : List.of(port));
    assertThat(checked.status()).isEqualTo(kind.startsWith("error") ? 1 : 0);
  }

  @Test
  void aCreditLoopComesWithItsCycle() throws IOException {
    String ring = Files.readString(Weft.example("credit-loop.yaml"));
    Checked checked =
        Checked.of(
            Files.writeString(
                folder.resolve("ring.yaml"), ring.substring(0, ring.indexOf("scenario:"))));
    assertThat(checked.kinds()).containsExactly("error credit_loop");
    assertThat(checked.ports(0))
        .containsExactly("ring1:3", "ring2:3", "ring3:3", "ring4:3", "ring5:3");
    assertThat(checked.report().at("/findings/0/remedy").asText()).contains("dfsssp", "--qos");
  }

  @Test
  void theManualListsEveryId() throws IOException {
    assertThat(Files.readString(Project.ROOT.resolve("docs/reference/checking.md")))
        .contains(Stream.of(FindingKind.values()).map(kind -> "| `" + kind.id() + "` |").toList());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "sm: [{host: a1, lmc: 2}, {host: c1}]",
        "sm: [{host: a1, m_key: 0x5, m_key_protection: 2}]",
        "{at: 1s, reboot: 'spine1,b2'}",
        "c[1-3] -- leaf3:[1-3] => c1 -- leaf3:1;  - {ends: 'c[2-3] -- leaf3:[2-3]', rate: 2xHDR}",
        "c[1-4]: {} => c[1-2]: {};  c[3-4]: {rate: 4xEDR}"
      })
  void healthyVariantsGiveNone(String change) throws IOException {
    assertThat(Weft.ok("check", SmallTree.with(change, folder))).isEqualTo("small: no findings\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "fat-tree --radix 8 --levels 3",
        "fat-tree --radix 12 --levels 2 --oversubscription 2",
        "rail",
        "dragonfly",
        "torus"
      })
  void soDoGeneratedFabrics(String design) throws IOException {
    Path file = folder.resolve("generated.yaml");
    Weft.ok(
        Stream.concat(Stream.of(("gen " + design).split(" ")), Stream.of("-o", file)).toArray());
    assertThat(Checked.of(file).causes()).isEmpty();
  }

  /** All but the largest. */
  static List<String> examples() {
    return Stream.of(Weft.example("").toFile().list())
        .filter(name -> name.endsWith(".yaml") && !name.equals("fat-tree.yaml"))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("examples")
  void soDoTheExamples(String name) throws IOException {
    Checked checked = Checked.of(Weft.example(name));
    assertThat(checked.kinds())
        .as("%s", checked.causes())
        .isEqualTo(Stream.ofNullable(FAULTS_OF_EXAMPLES.get(name)).toList());
  }

  @Test
  void withoutAManagerThatIsAllThatIsSaid() throws IOException {
    assertThat(Checked.of(SmallTree.with("", folder), "--no-sm").causes())
        .containsExactly("no port runs a subnet manager, which leaves 18 links inactive");
  }

  @Test
  void aSilentLocalPortIsAFinding() throws IOException {
    Checked checked = Checked.of(SmallTree.with("{at: 1s, silent_sma: b1}", folder), "--on", "b1");
    assertThat(checked.kinds()).containsExactly("error silent_node");
    assertThat(checked.ports(0)).containsExactly("b1/mlx5_0:1");
  }

  @Test
  void hundredsOfOneKindAreSummarised() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("noisy.yaml"),
            """
        generate: {fat_tree: {radix: 8, levels: 3}}
        scenario: [{at: 1s, symbol_errors: {port: "leaf[01-32]", count: 5}}]
        """);
    Checked checked = Checked.of(file);
    assertThat(checked.report().at("/counts/error_counters").asInt()).isEqualTo(256);
    assertThat(checked.kinds()).hasSize(100);
    assertThat(Weft.ok("check", file))
        .contains("256 warnings", "warning error_counters (256)", "and 246 more", "Remedy: ")
        .hasLineCount(15);
  }

  @Test
  void aFabricsNameCannotCommandTheTerminal() throws IOException {
    assertThat(Weft.ok("check", SmallTree.with("name: small => name: \"x\\e[2Jy\"", folder)))
        .isEqualTo("x\\" + "u001b[2Jy: no findings\n");
  }

  /** The counts of missing uplinks were taken from the files themselves. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
    ndr-superpod.topo | {"uneven_uplinks":9,"missing_adapter":1,"wrong_rail":1,"unnamed_host":1,"misnamed_host":2}
    qdr-fdr10.topo | {"uneven_uplinks":1}
    mixed-lab.topo | {"loopback_cable":2}
    plafrim.ports | {"slow_link":1,"slower_than_siblings":1,"uneven_uplinks":1}
    sdr-director.lst  | {"unnamed_host":1}
    """)
  void realFabricsGiveNoNoise(String capture, String counts) throws IOException {
    assertThat(Checked.of(Captures.file(capture)).report().get("counts")).hasToString(counts);
  }
}
