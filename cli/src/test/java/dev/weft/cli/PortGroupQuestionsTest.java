package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code check}, {@code trace} and {@code reachable} on fabrics that route adaptively. */
class PortGroupQuestionsTest {
  private static final String ADAPTIVE = "sm: {host: a1, adaptive_routing: true} & ";

  /** The groups for c2 keep both spines, and the static routes take spine1. */
  private static final String VIA_SPINE1 =
      "{at: 1s, set_route: {switch: \"leaf[1-2]\", to: c2, port: 5}} & ";

  @TempDir private Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "fat_tree: {radix: 4, levels: 3}",
        "torus: {dims: 4x4}",
        "dragonfly: {switches_per_group: 3, hosts_per_switch: 2, groups: 4}"
      })
  void aSoundFabricHasNoFinding(String shape) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("sound.yaml"),
            "generate: {" + shape + "}\nsm: {adaptive_routing: true, lmc: 1}");
    Checked checked = Checked.of(file);
    assertThat(checked.kinds()).isEmpty();
    assertThat(checked.report().get("unchecked")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      error   | spine2 has no route to c2/mlx5_0:1                 | no_route  | {set_route: {switch: spine2, to: c2, port: 255}}
      error   | spine2:9 sends packets for c2/mlx5_0:1 into a link | link_down | {set_route: {switch: spine2, to: c2, port: 9}}
      error   | leaf2:1 sends packets for c2/mlx5_0:1 to b1        | no_route  | {set_route: {switch: leaf2, to: c2, port: 5, group: [1, 5]}}
      error   | spine2:1 sends packets for c2/mlx5_0:1 round a     | delivered | {set_route: {switch: spine2, to: c2, port: 3, group: [1, 3]}}
      error   | sends packets for c2/mlx5_0:1 round a              | loop      | {set_route: {switch: spine1, to: c2, port: 3, group: [2, 3]}} & {set_route: {switch: spine2, to: c2, port: 3, group: [1, 3]}}
      warning | leaf2:9 is down, and is still in the port groups   | delivered | {set_route: {switch: leaf2, to: c2, port: 9, group: [5, 9]}}
      """)
  void aFaultOffTheStaticRouteIsFound(String level, String cause, String outcome, String fault)
      throws IOException {
    Path file =
        SmallTree.with(
            ADAPTIVE
                + VIA_SPINE1
                + fault
                + " & {expect: {reachable: "
                + outcome.equals("delivered")
                + ", from: b2, to: c2}}",
            folder);
    Checked checked = Checked.of(file);

    assertThat(checked.kinds()).containsOnly(level + " bad_port_group");
    assertThat(checked.causes()).anyMatch(each -> each.contains(cause));
    assertThat(trace(file).get("outcome").asText()).isEqualTo(outcome);
    assertThat(Weft.json(Weft.run("run", file, "--json").out()).at("/expectations/failures"))
        .isEmpty();
  }

  @Test
  void aFaultOnTheStaticRouteIsReportedOnce() throws IOException {
    Path file =
        SmallTree.with(
            ADAPTIVE + VIA_SPINE1 + "{set_route: {switch: spine1, to: c2, port: 255}}", folder);
    assertThat(Checked.of(file).kinds()).containsExactly("error unreachable");
  }

  /** spine1 has lost its only port to c2, and has told the leaves. */
  @Test
  void withoutAManagerPacketsGoRoundADeadEnd() throws IOException {
    Path file =
        SmallTree.with(
            ADAPTIVE
                + VIA_SPINE1
                + "{stop_sm: a1} & {remove_cable: \"leaf3:5\"} & {at: 2s, expect: {reachable: true}}",
            folder);

    Checked checked = Checked.of(file);
    assertThat(checked.has("unreachable")).isFalse();
    assertThat(checked.causes()).anyMatch(cause -> cause.startsWith("spine1:3 is down"));
    assertThat(Weft.ok("trace", file, "b2", "c2"))
        .contains("delivered, by 1 path", "leaf2:6 -> spine2:2");
    assertThat(Weft.json(Weft.run("run", file, "--json").out()).at("/expectations/failures"))
        .isEmpty();
  }

  /** Each of the two planted routes arrives, and turns upwards at a leaf. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"true | any SL", "true, adaptive_sls: [2] | SL 2"})
  void aCreditLoopThatOnlyGroupsCloseIsFound(String setting, String levels) throws IOException {
    Checked checked =
        Checked.of(
            SmallTree.with(
                "sm: {adaptive_routing: "
                    + setting
                    + "}"
                    + "& {at: 1s, set_route: {switch: spine1, to: c2, port: 3, group: [2, 3]}} & {set_route: {switch: leaf2, to: c2, port: 6, group: [6]}}"
                    + "& {set_route: {switch: spine2, to: b2, port: 2, group: [2, 3]}} & {set_route: {switch: leaf3, to: b2, port: 5, group: [5]}}",
                folder));

    assertThat(checked.kinds()).containsExactly("error credit_loop");
    assertThat(checked.causes().get(0)).contains("can deadlock on " + levels);
    assertThat(checked.ports(0))
        .containsExactlyInAnyOrder("spine1:2", "leaf2:6", "spine2:3", "leaf3:5");
  }

  @Test
  void aSwitchThatStaysStaticIsNamed() throws IOException {
    Checked checked =
        Checked.of(
            SmallTree.with(
                ADAPTIVE + "{at: boot, reject_sets: {port: leaf2, attribute: PortGroupInfo}}",
                folder));
    assertThat(checked.kinds()).containsExactly("warning partly_adaptive");
    assertThat(checked.causes())
        .containsExactly("adaptive routing is on in 4 switches, and off in leaf2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"true | false", "true, adaptive_sls: [1] | true", "false | true"})
  void lopsidedTablesMatterOnlyIfTrafficFollowsThem(String setting, boolean isFound)
      throws IOException {
    Checked checked =
        Checked.of(
            SmallTree.with(
                "sm: {adaptive_routing: "
                    + setting
                    + "} & {at: 1s, set_route: {switch: leaf1, to: \"b[1-4],c[1-4]\", port: 5}}",
                folder));
    assertThat(checked.kinds())
        .isEqualTo(isFound ? List.of("warning unbalanced_routes") : List.of());
  }

  @Test
  void aTraceShowsTheChoicesOfEachHop() throws IOException {
    Path file = SmallTree.with(ADAPTIVE + VIA_SPINE1, folder);
    assertThat(Weft.ok("trace", file, "b2", "c2"))
        .isEqualTo(
            """
        b2/mlx5_0:1 to c2/mlx5_0:1: delivered, by any of 2 paths
           1  b2/mlx5_0:1 -> leaf2:2  4xHDR
           2  leaf2:5 -> spine1:2     4xHDR  any of leaf2:[5-6]
           3  spine1:3 -> leaf3:5     4xHDR
           4  leaf3:2 -> c2/mlx5_0:1  4xHDR
        """);
    assertThat(trace(file).at("/hops/1/choices"))
        .map(JsonNode::asText)
        .containsExactly("leaf2:5", "leaf2:6");
    assertThat(trace(SmallTree.with("", folder)).toString()).doesNotContain("paths", "choices");
  }

  @Test
  void aTraceBetweenLidsDiscoversEveryPath() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("tree.yaml"),
            "generate: {fat_tree: {radix: 6, levels: 3}}\nsm: {adaptive_routing: true}");
    JsonNode trace = Weft.json(Weft.ok("trace", file, 70, 99, "--json"));
    assertThat(trace.get("hops")).hasSize(6);
    assertThat(trace.get("paths").asInt()).isEqualTo(9);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"[6] | the group must hold port 5", "[5, 11] | leaf1 has no port 11"})
  void aGroupThatNoSwitchWouldUseIsRefused(String group, String message) throws IOException {
    Weft run =
        Weft.run(
            "run",
            SmallTree.with(
                "{set_route: {switch: leaf1, to: c2, port: 5, group: " + group + "}}", folder));
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(message);
  }

  @Test
  void theReplayOfAnAdaptiveCaptureSaysWhoseGroupsWereChecked() throws IOException {
    Path file = SmallTree.with("capture: {adaptive: [leaf1]}", folder);
    JsonNode report = Checked.of(file).report();

    assertThat(report.has("static_routes_only")).isFalse();
    assertThat(report.get("adaptive_switches")).map(JsonNode::asText).containsExactly("leaf1");
    assertThat(Weft.ok("check", file)).contains("weft's own port groups: leaf1 routed adaptively");
    assertThat(Weft.ok("check", file, "--no-adaptive-routing")).contains("static routes only");
  }

  @Test
  void aFlowTakesTheLeastMtuOfEveryPath() throws IOException {
    Path file =
        SmallTree.with(
            "spine[1-2]: {ports: 10} => spine1: {ports: 10};  spine2: {ports: 10, mtu: 1024} &"
                + ADAPTIVE
                + VIA_SPINE1
                + "{set_route: {switch: leaf3, to: b2, port: 5}} & {traffic: {from: b2, to: c2, size: 1MiB}}",
            folder);
    JsonNode traffic = Weft.json(Weft.ok("run", file, "--json")).get("traffic");

    assertThat(traffic.get("flows_completed").asInt()).isEqualTo(1);
    assertThat(traffic.get("packets_delivered").asInt()).isEqualTo(1024);
  }

  private static JsonNode trace(Path file) throws IOException {
    return Weft.json(Weft.run("trace", file, "b2", "c2", "--json").out());
  }
}
