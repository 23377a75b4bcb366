package dev.weft.simulator.workload.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.weft.management.mad.perf.Counter;
import dev.weft.session.SessionObserver;
import dev.weft.session.SimulatedSession;
import dev.weft.session.SimulationSettings;
import dev.weft.session.question.RunQuestion;
import dev.weft.session.result.RunResult;
import dev.weft.session.scenario.script.Rig;
import dev.weft.simulator.workload.traffic.FlowRecord;
import dev.weft.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Fast mode against packets. */
class FastModeTest {
  private static final String RAILS = "generate: {rail: {hosts: 4, rails: 2, radix: 4}}\n";

  /** {@code counters} has the words and the packets that each host has sent. */
  private record Run(RunResult result, List<FlowRecord> flows, List<Long> counters) {
    static Run of(String yaml, boolean isFast) {
      SimulationSettings settings = new SimulationSettings(1, 1).withFast(isFast);
      try (SimulatedSession session =
          SimulatedSession.boot(Rig.spec(yaml), settings, SessionObserver.NONE)) {
        List<FlowRecord> flows = new ArrayList<>();
        session.read(
            testbed -> {
              testbed.traffic().recordFlows(flows::add);
              return true;
            });
        RunResult result = session.ask(new RunQuestion());
        return new Run(
            result,
            flows,
            session.read(
                testbed ->
                    testbed.cabling().links().stream()
                        .flatMap(link -> Stream.of(link.a(), link.b()))
                        .flatMap(
                            port ->
                                Stream.of(
                                        Counter.TRANSMIT_WORDS,
                                        Counter.TRANSMIT_PACKETS,
                                        Counter.RECEIVE_WORDS)
                                    .map(testbed.port(port).counters()::get))
                        .toList()));
      }
    }

    /** Each job's time, or else each step's mean rate of a flow. */
    Map<String, Double> figures() {
      return result.jobs() != null
          ? result.jobs().stream()
              .collect(Collectors.toMap(job -> job.name(), job -> (double) job.timeNs()))
          : flows.stream()
              .collect(
                  Collectors.groupingBy(
                      FlowRecord::step,
                      Collectors.averagingDouble(
                          flow -> (double) flow.bytes() / (flow.endPs() - flow.startPs()))));
    }

    int longestTrain() {
      return result.fast().longestTrain();
    }
  }

  private static void assertClose(String yaml, double percent) {
    Run fast = Run.of(yaml, true);
    assertThat(fast.longestTrain()).isGreaterThan(4);
    assertClose(fast, Run.of(yaml, false), percent);
  }

  private static void assertClose(Run fast, Run exact, double percent) {
    assertThat(fast.result.hasFailed()).isFalse();
    assertThat(exact.figures())
        .isNotEmpty()
        .allSatisfy(
            (name, figure) ->
                assertThat(fast.figures().get(name))
                    .as(name)
                    .isCloseTo(figure, withinPercentage(percent)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "all-to-all",
        "victims",
        "victims-adaptive",
        "arbitration",
        "slow-cable",
        "pulled-cable",
        "pulled-cable-adaptive",
        "streams",
        "job-ring",
        "job-tree",
        "job-dead-spine",
        "jobs-competing"
      })
  void theQuickCasesOfTheBenchmarkAreWithinItsTarget(String name) throws IOException {
    assertClose(Files.readString(Project.ROOT.resolve("bench/fast-cases/" + name + ".yaml")), 5);
  }

  @Test
  void aVictimThatStartsLateSuffersAsMuch() {
    assertClose(
        """
        defaults: {rate: 4xDDR, mtu: 2048}
        switches: {"leaf[1-2]": {ports: 8, rate: 4xQDR}}
        hosts: {"w[1-4],store,client,server": {}}
        links: ["client,w[1-2] -- leaf1", "server,store,w[3-4] -- leaf2", "leaf1 -- leaf2"]
        scenario:
          - {at: 0s, traffic: {from: "w[1-4]", to: store, size: 100MB}}
          - {at: 10ms, traffic: {name: bystander, from: client, to: server, size: 8MB}}
        """,
        2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "traffic: {pattern: flow, size: 9000001}",
        "traffic: {pattern: flow, size: 9000002, operation: read, mtu: 1024}",
        "traffic: {pattern: flow, size: 300003, messages: 50, operation: send}",
        "job: {collective: allgather, size: 100000007, ranks_per_host: 1}",
        "job: {collective: allreduce, algorithm: ring, size: 50000001}"
      })
  void everyPortCountsTheSameBytes(String step) {
    String yaml = RAILS + "scenario: [{" + step + "}]";
    Run fast = Run.of(yaml, true);
    Run exact = Run.of(yaml, false);
    assertThat(fast.longestTrain()).isGreaterThan(4);
    assertThat(fast.counters).isEqualTo(exact.counters);
    assertThat(fast.result.traffic().packetsDelivered())
        .isEqualTo(exact.result.traffic().packetsDelivered());
    assertThat(fast.result.traffic().bytesDelivered())
        .isEqualTo(exact.result.traffic().bytesDelivered());
    if (exact.result.jobs() != null) {
      assertThat(fast.result.jobs().get(0).hostBytes())
          .isEqualTo(exact.result.jobs().get(0).hostBytes());
    }
  }

  /** A port that sends and receives merges some acknowledgements, depending on their timing. */
  @ParameterizedTest
  @ValueSource(strings = {"allreduce, size: 50000003", "broadcast, size: 50000005"})
  void whereDataGoesBothWaysOnlyAcknowledgementsDiffer(String work) {
    String yaml = RAILS + "scenario: [{job: {algorithm: tree, collective: " + work + "}}]";
    Run fast = Run.of(yaml, true);
    Run exact = Run.of(yaml, false);
    assertThat(fast.result.jobs().get(0).networkBytes())
        .isEqualTo(exact.result.jobs().get(0).networkBytes());
    assertThat(fast.result.traffic().packetsDelivered())
        .isEqualTo(exact.result.traffic().packetsDelivered());
    long slack = Collections.max(exact.counters) / 5000;
    assertThat(fast.counters)
        .zipSatisfy(
            exact.counters, (one, other) -> assertThat(one).isCloseTo(other, within(slack)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sm: {congestion_control: true}\nscenario: [{traffic: {pattern: incast, size: 4MB}}]",
        "model: {bit_error_rate: 1e-8}\nscenario: [{traffic: {pattern: shift, size: 4MB}}]",
        "scenario: [{traffic: {pattern: shift, size: 4MB}}, {traffic: {pattern: ping-pong, messages: 2000}}]",
        "scenario: [{traffic: {pattern: uniform, size: 1MB}}]",
        "srp: {targets: [{port: node0004/mlx5_0, luns: [1GiB]}]}\nscenario: [{srp_connect: node0001}, {at: 1s, io: {from: node0001, size: 1MiB, count: 40, reads: 50%, verify: true}}, {traffic: {pattern: shift, size: 4MB}}]"
      })
  void whatNeedsEveryPacketGetsThem(String rest) {
    Run fast = Run.of(RAILS + rest, true);
    Run exact = Run.of(RAILS + rest, false);
    assertThat(fast.longestTrain()).isOne();
    assertThat(fast.result)
        .usingRecursiveComparison()
        .ignoringFields("fast", "name")
        .isEqualTo(exact.result);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "model: {cable_length: 2km}\nscenario: [{traffic: {pattern: shift, size: 16MB}}]",
        "model: {buffer_size: 8KiB}\nscenario: [{traffic: {pattern: shift, size: 16MB}}]",
        "model: {cable_length: 2km}\nscenario: [{job: {collective: allreduce, algorithm: ring, size: 50MB}}]"
      })
  void aLinkThatRunsShortOfCreditsIsAsSlow(String rest) {
    assertClose(RAILS + rest, 3);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theVictimsOfAnAdaptiveIncastSufferNoMore(boolean isOneStep, @TempDir Path folder)
      throws IOException {
    List<Integer> victims =
        new ArrayList<>(
            List.of(1, 3, 6, 7, 9, 10, 13, 15, 18, 19, 21, 22, 25, 26, 27, 28, 29, 30, 31));
    Collections.shuffle(victims, new Random(3));
    String hogs =
        IntStream.range(0, 8)
            .mapToObj(i -> "node%04d node0032 16MB\n".formatted(2 + 3 * i))
            .collect(Collectors.joining());
    String others =
        IntStream.range(1, victims.size())
            .mapToObj(i -> "node%04d node%04d 8MB\n".formatted(victims.get(i), victims.get(i - 1)))
            .collect(Collectors.joining());
    List<String> steps = new ArrayList<>();
    for (String flows : isOneStep ? List.of(hogs + others) : List.of(hogs, others)) {
      String name = "step" + steps.size();
      steps.add(
          "{traffic: {name: %s, file: '%s'}}"
              .formatted(name, Files.writeString(folder.resolve(name), flows)));
    }
    String yaml =
        "generate: {fat_tree: {radix: 8, levels: 2}}\nsm: {adaptive_routing: true}\nscenario: "
            + steps;
    assertClose(Run.of(yaml, true), Run.of(yaml, false), 2);
  }

  @Test
  void anAdaptiveIncastWithoutVictimsKeepsItsTrains() {
    assertClose(
        RAILS + "sm: {adaptive_routing: true}\nscenario: [{traffic: {pattern: incast, size: 8MB}}]",
        2);
  }

  @Test
  void aStreamKeepsItsShareBesideLongerMessages() {
    assertClose(
        """
        generate: {fat_tree: {radix: 4, levels: 2}}
        scenario:
          - traffic: {name: stream, from: node0001, to: node0008, size: 100KB, messages: 400}
          - traffic: {name: bulk, from: node0003, to: node0008, size: 64MB}
        """,
        2);
  }

  @Test
  void theFarSendersOfALargeIncastDoNotTimeOut() {
    Run fast =
        Run.of(
            """
            generate: {fat_tree: {radix: 12, levels: 3}}
            scenario: [{traffic: {pattern: incast, size: 10MB, ack_timeout: 12}}]
            """,
            true);
    assertThat(fast.result.traffic().retransmissions()).isZero();
  }

  @Test
  void aCreditLoopDeadlocks() throws IOException {
    Run fast = Run.of(Files.readString(Project.ROOT.resolve("examples/credit-loop.yaml")), true);
    assertThat(fast.longestTrain()).isGreaterThan(4);
    assertThat(fast.result.traffic().deadlocks()).isNotEmpty();
    assertThat(fast.result.unmet()).isEmpty();
  }

  @Test
  void aManagersRepairDoesNotWaitForTrains() {
    String yaml =
        RAILS
            + "scenario: [{traffic: {pattern: shift, size: 400MB}}, {at: 2ms, link_down: \"leaf01:4\"}]";
    assertThat(lastRepairNs(Run.of(yaml, true)))
        .isCloseTo(lastRepairNs(Run.of(yaml, false)), withinPercentage(2));
  }

  private static long lastRepairNs(Run run) {
    return run.result.timeline().stream()
        .filter(line -> line.text().startsWith("tables written") && line.timeNs() > 0)
        .mapToLong(line -> line.timeNs())
        .max()
        .orElseThrow();
  }
}
