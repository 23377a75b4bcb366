package dev.weft.simulator.fabric.congestion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.weft.api.result.TrafficResult;
import dev.weft.session.question.WorkloadResults;
import dev.weft.session.scenario.script.Rig;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What congestion control does to flows. */
class CongestionTrafficTest {
  private static final String CABLING =
      """
    defaults: {rate: 4xQDR}
    switches: {"leaf[1-2]": {ports: 8, rate: 4xFDR}}
    hosts: {"w[1-4],store,client,server": {}}
    links: ["client,w[1-2] -- leaf1:[1-3]", "server,store,w[3-4] -- leaf2:[1-4]", "leaf1:8 -- leaf2:8"]
    """;

  private static final double LONE_GBPS = 31.8;
  private static final String INCAST = "{at: 0s, traffic: {from: 'w[1-4]', to: store, size: 16MB}}";
  private static final String BYSTANDER =
      "{at: 10ms, traffic: {name: bystander, from: client, to: server, size: 4MB}}";

  @ParameterizedTest
  @CsvSource({
    "calibrated, write, qp",
    "ideal, write, qp",
    "calibrated, read, qp",
    "ideal, send, sl"
  })
  void theVictimIsFreedAndTheOthersShareEvenly(String model, String operation, String per) {
    Map<String, TrafficResult> steps =
        play(
            model,
            "{per: " + per + "}",
            "{at: 0s, traffic: {name: incast, from: 'w[1-4]', to: store, size: 160MB, operation: "
                + operation
                + "}}",
            BYSTANDER);
    assertThat(slowest(steps, "bystander")).isGreaterThan(0.85 * LONE_GBPS);
    assertThat(slowest(steps, "incast")).isGreaterThan(0.9 * LONE_GBPS / 4);
    assertThat(steps.get("incast").flowGbps().max().doubleValue())
        .isLessThan(1.15 * slowest(steps, "incast"));
    assertThat(steps.get("incast").retransmissions()).isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "false",
        "{threshold: 0}",
        "{packet_size: 66}",
        "{marking_rate: 60000}",
        "{sls: [1]}",
        "{ccti_increase: 0}",
        "{ccti_timer: 1}",
        "{table: '0:0,3:1'}"
      })
  void eachSettingCanLeaveTheVictimToSuffer(String setting) {
    assertThat(slowest(play("ideal", setting, INCAST, BYSTANDER), "bystander"))
        .isLessThan(0.4 * LONE_GBPS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"4xSDR", "4xEDR", "4xNDR", "12xXDR"})
  void aLoneFlowIsLeftAlone(String rate) {
    String file =
        CABLING.replaceAll("4x[QF]DR", rate)
            + "scenario: [{at: 0s, traffic: {from: client, to: server, size: 4MB, mtu: 1024}}]\n";
    assertThat(traffic(file + "sm: {congestion_control: true}").flowGbps())
        .isEqualTo(traffic(file + "sm: {congestion_control: false}").flowGbps());
  }

  @ParameterizedTest
  @CsvSource({"0:1, 2", "0:3, 4", "2:2, 1.5", "3:1, 1.125"})
  void theTableSetsThePauseAndTheIndexStaysAtItsMinimum(String delay, double slowdown) {
    assertThat(
            slowest(
                play("ideal", "{ccti_min: 1, table: '0:0," + delay + ",0:99'}", BYSTANDER),
                "bystander"))
        .isCloseTo(LONE_GBPS / slowdown, withinPercentage(1));
  }

  @ParameterizedTest
  @CsvSource({"qp, 15.9", "sl, 7.95"})
  void theQueuePairsOfAnSlShareOnePaceOnlyIfTold(String per, double gbps) {
    assertThat(
            slowest(
                play(
                    "ideal",
                    "{per: " + per + ", ccti_min: 1, table: '0:0,0:1'}",
                    "{at: 0s, traffic: {name: two, from: client, to: 'w[1-2]', size: 4MB}}"),
                "two"))
        .isCloseTo(gbps, withinPercentage(2));
  }

  /** The slow host's port on the switch has no credits, as if the congestion were further on. */
  @Test
  void aSlowHostIsARootOnlyByTheVictimMask() {
    String model = "{nodes: {store: {host_bandwidth: 4Gb/s}}}";
    String hog = "{at: 0s, traffic: {from: w1, to: store, size: 12MB}}";
    assertThat(slowest(play(model, "true", hog, BYSTANDER), "bystander"))
        .isGreaterThan(0.7 * LONE_GBPS);
    assertThat(slowest(play(model, "{victim_mask: 0}", hog, BYSTANDER), "bystander"))
        .isLessThan(0.4 * LONE_GBPS);
  }

  @Test
  void datagramsAreSlowedDownToo() {
    String model = "{nodes: {store: {host_bandwidth: 4Gb/s}}}";
    String load =
        "{at: 0s, traffic: {name: load, pattern: uniform, hosts: 'w1,store', load: 90%, size: 12MB}}";
    Map<String, TrafficResult> steps = play(model, "true", load, BYSTANDER);
    assertThat(slowest(steps, "bystander")).isGreaterThan(0.85 * LONE_GBPS);
    assertThat(steps.get("load").bytesLost()).isZero();
    assertThat(slowest(play(model, "false", load, BYSTANDER), "bystander"))
        .isLessThan(0.4 * LONE_GBPS);
  }

  @Test
  void anAdaptiveIncastNoLongerFillsTheTree() {
    String file =
        """
    generate: {fat_tree: {radix: 8, levels: 2}}
    scenario:
      - {at: 0s, traffic: {from: "node[0006-0021]", to: node0001, size: 8MB}}
      - {at: 2ms, traffic: {name: bystander, from: node0005, to: node0032, size: 2MB}}
    sm: {adaptive_routing: true, congestion_control: %s}
    """;
    assertThat(slowest(steps(file.formatted(true)), "bystander")).isGreaterThan(170);
    assertThat(slowest(steps(file.formatted(false)), "bystander")).isLessThan(60);
  }

  private static Map<String, TrafficResult> play(String model, String setting, String... steps) {
    return steps(
        CABLING
            + "model: %s\nsm: {congestion_control: %s}\nscenario: %s"
                .formatted(model, setting, List.of(steps)));
  }

  private static Map<String, TrafficResult> steps(String yaml) {
    return traffic(yaml).steps().stream()
        .collect(Collectors.toMap(TrafficResult::name, step -> step));
  }

  private static TrafficResult traffic(String yaml) {
    TrafficResult all = WorkloadResults.of(Rig.play(yaml).ending().traffic().orElseThrow());
    assertThat(all.flowsCompleted()).isEqualTo(all.flows());
    return all;
  }

  private static double slowest(Map<String, TrafficResult> steps, String name) {
    return steps.get(name).flowGbps().min().doubleValue();
  }
}
