package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.testing.Captures;
import dev.weft.topology.Guids;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Findings name the faulty part, once, and their remedies work. */
class CheckCausesTest {
  private static final String RAILS =
      """
      switches: {"rail[1-3]-pod[1-2]": {ports: 8}, top: {ports: 8}}
      hosts: {"gpu[1-8]": {hcas: 3}}
      links:
        - gpu[1-3]/mlx5_0 -- rail1-pod1:[1-3]
        - gpu[1-3]/mlx5_1 -- rail2-pod1:[1-3]
        - gpu[1-3]/mlx5_2 -- rail3-pod1:[1-3]
        - gpu4/mlx5_0 -- rail1-pod1:4
        - gpu4/mlx5_1 -- rail2-pod1:4
        - gpu4/mlx5_2 -- rail3-pod1:4
        - gpu[5-8]/mlx5_0 -- rail1-pod2:[1-4]
        - gpu[5-8]/mlx5_1 -- rail2-pod2:[1-4]
        - gpu[5-8]/mlx5_2 -- rail3-pod2:[1-4]
        - rail[1-3]-pod[1-2]:8 -- top
      """;

  @TempDir private Path folder;

  private Checked check(String fabric) throws IOException {
    return Checked.of(Files.writeString(folder.resolve("fabric.yaml"), fabric));
  }

  private Checked checkTree(String changes) throws IOException {
    return Checked.of(SmallTree.with(changes, folder));
  }

  @Test
  void soundRailsGiveNothing() throws IOException {
    assertThat(check(RAILS).causes()).isEmpty();
  }

  @Test
  void hostsThatLackAnAdapterAreNamed() throws IOException {
    Checked checked =
        check(
            """
        switches: {"edge[1-3]": {ports: 8}, core: {ports: 4}}
        hosts: {"w[1-5]": {hcas: 2}, "w[6-7]": {}, login: {}}
        links: ["w[1-5]/mlx5_0 -- edge1", "w[1-5]/mlx5_1 -- edge2", "w[6-7],login -- edge3", "edge[1-3]:8 -- core"]
        """);
    assertThat(checked.kinds()).containsExactly("warning missing_adapter");
    assertThat(checked.ports(0)).containsExactly("w6", "w7");
    assertThat(checked.causes().get(0)).contains("no mlx5_1, where 5 hosts have 2");
  }

  @Test
  void anAbsentLeafIsOneFinding() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("rails.yaml"),
            """
        switches: {"rail[1-3]-pod1": {ports: 8}, "rail1-pod2,rail3-pod2": {ports: 8}, top: {ports: 8}}
        hosts: {"gpu[1-4]": {hcas: 3}, "gpu[5-6]": {hcas: 2}}
        links:
          - gpu[1-4]/mlx5_0 -- rail1-pod1
          - gpu[1-4]/mlx5_1 -- rail2-pod1
          - gpu[1-4]/mlx5_2 -- rail3-pod1
          - gpu[5-6]/mlx5_0 -- rail1-pod2
          - gpu[5-6]/mlx5_1 -- rail3-pod2
          - rail[1-3]-pod1,rail1-pod2,rail3-pod2 -- top
        """);
    assertThat(Checked.of(file).causes())
        .singleElement()
        .asString()
        .contains("gpu5, gpu6", "is absent", "by its name rail2-pod2");
  }

  @Test
  void swappedRailsAreOneFinding() throws IOException {
    Checked checked =
        check(
            RAILS
                .replace("gpu4/mlx5_0 -- rail1", "gpu4/mlx5_0 -- rail2")
                .replace("gpu4/mlx5_1 -- rail2", "gpu4/mlx5_1 -- rail1"));
    assertThat(checked.kinds()).containsExactly("warning wrong_rail");
    assertThat(checked.ports(0))
        .containsExactly("gpu4/mlx5_0:1", "rail2-pod1:4", "gpu4/mlx5_1:1", "rail1-pod1:4");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "power_off: gpu4 | 3 adapters of gpu4",
        "link_down: gpu4/mlx5_1 | gpu4/mlx5_1 is in the file"
      })
  void whatTheFileHasIsOnlyAMissingNode(String step, String cause) throws IOException {
    Checked checked = check(RAILS + "scenario: [{at: 1s, " + step + "}]\n");
    assertThat(checked.kinds()).containsExactly("error missing_node");
    assertThat(checked.causes().get(0)).contains(cause);
  }

  @Test
  void aMissingUplinkIsNamedByItsOwnEnds() throws IOException {
    Checked checked = checkTree("- leaf3:6 -- spine2:3 =>");
    assertThat(checked.ports(0)).containsExactly("leaf3:6", "spine2:3");
    assertThat(checked.causes().get(0)).endsWith("leaf3:6 is down, and should lead to spine2:3");
  }

  @Test
  void aSpineThatLacksManyLinksIsOneFinding() throws IOException {
    Checked checked =
        check(
            """
        switches: {"l[1-7]": {ports: 4}, "s[1-2]": {ports: 8}}
        hosts: {"h[1-7]": {}}
        links: ["h[1-7] -- l[1-7]:1", "l[1-7]:2 -- s1:[1-7]", "l[1-4]:3 -- s2:[1-4]"]
        """);
    assertThat(checked.causes())
        .containsExactly(
            "s2 lacks 3 links that the other switches below it have, from l5:3, l6:3, l7:3");
  }

  @Test
  void aSwitchWhoseLinksAreAllSlowIsOneFinding() throws IOException {
    assertThat(checkTree("{at: 1s, cable_rate: {port: 'spine2:[1-3]', rate: 4xEDR}}").causes())
        .singleElement()
        .asString()
        .startsWith("all 3 links of spine2 are slow");
  }

  @ParameterizedTest
  @CsvSource({
    "rate: 4xQDR, rate: 4xDDR, it needs 4xQDR",
    "mtu: 4096, mtu: 2048, it needs an MTU of 4096"
  })
  void aBroadcastGroupThatAsksTooMuch(String terms, String remedy, String cause)
      throws IOException {
    String fabric =
        """
        switches: {hub: {ports: 4}}
        hosts: {new: {}, "old[1-2]": {rate: 4xDDR, mtu: 2048}}
        links: ["new,old[1-2] -- hub"]
        partitions: [{pkey: 0x7fff, full: all}, {pkey: 0x21, full: "old[1-2]", ipoib: true, %s}]
        """;
    Checked checked = check(fabric.formatted(terms));
    assertThat(checked.kinds()).contains("error too_slow_for_broadcast");
    assertThat(checked.ports(0)).containsExactly("old1/mlx5_0:1", "old2/mlx5_0:1");
    assertThat(checked.causes().get(0)).contains("partition 0x0021", cause);
    assertThat(check(fabric.formatted(remedy)).status()).isZero();
  }

  @Test
  void aSlowLinkSaysWhatItCosts() throws IOException {
    String slow = "c4 -- leaf3:4 => {ends: c4 -- leaf3:4, rate: 1xSDR}";
    assertThat(checkTree(slow).causes()).singleElement().asString().doesNotContain("broadcast");
    assertThat(checkTree(slow + "& ipoib: [{hosts: c4, address: 10.0.0.1/24}]").causes())
        .singleElement()
        .asString()
        .endsWith("cannot join its broadcast group");
  }

  @ParameterizedTest
  @CsvSource({
    "MT4123 ConnectX6   Mellanox Technologies, unnamed_host",
    "localhost mlx5_0, misnamed_host",
    "c3 mlx5_0, misnamed_host"
  })
  void aHostWithoutAProperName(String description, String id) throws IOException {
    Path capture = folder.resolve("small.topo");
    Weft.ok("export", SmallTree.with("", folder), "--to", "ibnetdiscover", "-o", capture);
    Files.writeString(
        capture, Files.readString(capture).replace("\"c4 mlx5_0\"", '"' + description + '"'));
    Checked checked = Checked.of(capture);
    assertThat(checked.kinds()).containsExactly("warning " + id);
    assertThat(checked.causes().get(0)).contains("leaf3:4");
    Path names =
        Files.writeString(
            folder.resolve("names"), Guids.format(Guids.forName("c4/mlx5_0")) + " \"c4 mlx5_0\"\n");
    assertThat(Checked.of(capture, "--node-name-map", names).has("unnamed_host")).isFalse();
  }

  @Test
  void theSuperPodLacksALeaf() throws IOException {
    Checked checked = Checked.of(Captures.file("ndr-superpod.topo"));
    int finding = checked.kinds().indexOf("warning missing_adapter");
    assertThat(checked.ports(finding)).hasSize(11).contains("a05-p1-dgx-01-c01", "localhost");
    assertThat(checked.causes().get(finding))
        .contains(checked.ports(finding))
        .contains("have 3 adapters", "109 hosts have 4", "is absent", "A09-P1-IBLEAF-03-01");
  }

  /** Leaf3 has no route to c2, or sends its packets to c1, or back to spine1. */
  @ParameterizedTest
  @CsvSource({
    "255, leaf3:1, PortRcvSwitchRelayErrors, false",
    "255, leaf2:1, PortRcvSwitchRelayErrors, true",
    "255, leaf3:1, PortXmitDiscards, true",
    "1, leaf3:1, PortXmitDiscards, false",
    "1, leaf3:3, PortXmitDiscards, true",
    "5, leaf3:5, PortXmitDiscards, false",
    "5, spine1:3, PortXmitDiscards, false",
    "5, spine1:3, PortRcvSwitchRelayErrors, false",
    "5, spine1:1, PortXmitDiscards, true",
    "5, spine2:3, PortRcvSwitchRelayErrors, true"
  })
  void aBadRouteHidesDropsOnlyWhereItEnds(int exit, String port, String counter, boolean isReported)
      throws IOException {
    Checked checked =
        checkTree(
            "{at: 1s, set_route: {switch: leaf3, to: c2, port: %d}} & {set_counter: {port: '%s', counter: %s, value: 500}}"
                .formatted(exit, port, counter));
    assertThat(checked.has("unreachable")).isTrue();
    assertThat(checked.causes().stream().filter(cause -> cause.contains(counter)))
        .isEqualTo(isReported ? List.of(port + " has " + counter + " 500") : List.of());
  }

  @Test
  void aFewReceiveErrorsAreHiddenOnlyAtTheAdapterThatGetsAnothersPackets() throws IOException {
    Checked checked =
        checkTree(
            "{at: 1s, set_route: {switch: leaf3, to: c2, port: 1}} & {set_counter: {port: 'b1,c1', counter: PortRcvErrors, value: 5}}");
    assertThat(checked.causes().stream().filter(cause -> cause.contains("PortRcvErrors")))
        .containsExactly("b1/mlx5_0:1 has PortRcvErrors 5");
  }

  @Test
  void aSwitchWithNoActiveLinkIsOneFinding() throws IOException {
    Checked checked = checkTree("{at: boot, reject_sets: {port: spine2, attribute: PortInfo}}");
    assertThat(checked.kinds()).containsExactly("error port_not_active");
    assertThat(checked.causes().get(0)).startsWith("all 3 links of spine2 are inactive");
  }

  @Test
  void anAbsentUpperSwitchIsOneFinding() throws IOException {
    Checked checked =
        check(
            """
      switches: {"l[1-6]": {ports: 4}, "s[1-4]": {ports: 8}}
      hosts: {"h[1-6]": {}}
      links:
        - h[1-6] -- l[1-6]:1
        - l[1-6]:2 -- s1
        - l[1-4]:3 -- s2
        - l[1-4]:4 -- s3
        - l[5-6]:3 -- s4
      """);
    assertThat(checked.causes())
        .containsExactly(
            "a switch is absent from beside s1 and s4: 2 switches below them lack uplinks, at l5:4, l6:4");
  }
}
