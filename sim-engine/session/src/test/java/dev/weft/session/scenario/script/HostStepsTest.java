package dev.weft.session.scenario.script;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.event.EventSink;
import dev.weft.management.event.NodeId;
import dev.weft.session.events.Journal;
import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.ScenarioPlayer;
import dev.weft.session.scenario.StepFailure;
import dev.weft.session.spec.FabricSpec;
import dev.weft.simulator.Lab;
import dev.weft.topology.yaml.YamlParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The steps of traffic, storage and IP on a running fabric, as a server plays them. */
class HostStepsTest {
  private static final FabricSpec FILE =
      Rig.spec(
          """
          switches: {"s[1-2]": {ports: 8}}
          hosts: {"h[1-5]": {}}
          links: ["h[1-3] -- s1:[1-3]", "h[4-5] -- s2:[1-2]", "s1:8 -- s2:8"]
          partitions: [{pkey: 0x7fff, ipoib: true, full: "h1,h4,h5", limited: "h[2-3]"}]
          ipoib: {hosts: "h[1-5]", address: 10.0.0.1/24}
          srp: {targets: {port: h4, luns: 1GiB}, dev_loss_tmo: 20s}
          """);

  private final Lab lab = Lab.of(FILE.topology());
  private final ScenarioPlan plan = FILE.newPlan();
  private final List<StepFailure> failures = new ArrayList<>();
  private ScenarioPlayer player;

  @BeforeEach
  void boot() {
    lab.simulation()
        .operate(
            (testbed, done) -> {
              FILE.software().forEach(each -> each.install(testbed));
              player =
                  new ScenarioPlayer(
                      testbed, new Journal(NodeId::description), verdict -> {}, failures::add);
              player.start(
                  List.of(),
                  FILE.managers(),
                  steps -> {
                    steps.run();
                    done.accept(true);
                  });
            });
    play("{at: 1s, srp_connect: h1}, {join_multicast: {hosts: h5, group: 239.0.0.1}}");
  }

  @AfterEach
  void close() {
    lab.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      {ping: {from: h2, to: h3, count: 3}} | 3 of 3 requests went unanswered; 10.0.0.2 and 10.0.0.3 are both limited members of partition 0x7fff
      {ping: {from: h1, to: 10.0.0.9}} | no interface has the address 10.0.0.9; 10.0.0.1 got no answer to ARP for 10.0.0.9
      {power_off: h2}, {ping: {from: h1, to: h2}} | 10.0.0.2 was down
      {link_down: 's1:8', for: 1.5s}, {ping: {from: h1, to: h5, count: 100, interval: 1ms}} | 36 of 100 requests went unanswered; 10.0.0.1 can keep only 64 packets while it waits for ARP
      {multicast: {from: h1, group: 239.0.0.1, count: 100, interval: 1us}} | 36 of 100 datagrams could not be sent; 10.0.0.1 can keep only 64 packets
      {multicast: {from: h1, group: 239.0.0.1, size: 3000}} | 1 of 1 datagram could not be sent; a packet of 3028 bytes exceeds the MTU
      {power_off: h2}, {multicast: {from: h2, group: 239.0.0.1}} | could not be sent; 10.0.0.2 was down
      {link_down: 's1:8'}, {multicast: {from: h1, group: 239.0.0.1}} | the group's members missed 1 of 1 copy
      {io: {from: h2, count: 1}} | h2 has no disk
      {io: {from: h1, count: 1, reads: 100%, verify: true}} | nothing was verified
      {io: {from: h1, duration: 1s}}, {at: 1ms, power_off: h1} | no path is left: the adapter lost power (16 I/Os failed)
      """)
  void aStepThatFailsSaysWhyOnce(String steps, String cause) {
    play(steps);

    assertThat(failures).extracting(StepFailure::cause).singleElement().asString().contains(cause);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{ping: {from: h1, to: 'h[2-5]', count: 2}}",
        "{multicast: {from: 'h1,h5', group: 239.0.0.1, count: 2}}",
        "{power_off: h5}, {multicast: {from: h1, group: 239.0.0.1}}",
        "{power_off: h2}, {multicast: {from: h2, group: 239.0.0.1}}, {expect: {interface: h5, group: 239.0.0.1, received: 0}}",
        "{io: {from: h1, count: 100, verify: true}}"
      })
  void aStepThatWorksOrIsJudgedReportsNoFailure(String steps) {
    play(steps);

    assertThat(failures).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{io: {from: h1, count: 4, reads: 0%, span: 8KiB, verify: true}}",
        "{io: {from: h2, count: 1}}",
        "{ping: {from: h1, to: h2}}",
        "{ping: {from: h2, to: h3}}",
        "{multicast: {from: h1, group: 239.0.0.1}}",
        "{join_multicast: {hosts: h2, group: 239.0.0.2}, for: 1s}",
        "{join_broadcast: h2}",
        "{traffic: {pattern: allreduce, hosts: 'h1,h4,h5', size: 1kB, connect: true}}",
        "{traffic: {pattern: uniform, size: 10kB}}",
        "{traffic: {from: h2, to: h3}}",
        "{link_down: h2, for: 1s}, {traffic: {from: h1, to: h2, size: 1kB}}",
        "{restart_ipoib: h2}",
        "{reboot: h5}, {at: 1s, join_multicast: {hosts: h5, group: 239.0.0.1}}",
        "{srp_connect: h1}",
        "{srp_disconnect: h1}, {at: 1s, srp_connect: h1}",
        "{target_down: h4, for: 1s}, {at: 30s, io: {from: h1, count: 1}}"
      })
  void aFinishedStepLeavesNothingBehind(String steps) {
    Map<String, Long> before = objectsAfter(10, steps);
    Map<String, Long> grown = new TreeMap<>(objectsAfter(40, steps));

    grown.replaceAll((type, count) -> count - before.getOrDefault(type, 0L));
    grown.values().removeIf(count -> count < 30);
    assertThat(grown).isEmpty();
  }

  private Map<String, Long> objectsAfter(int repeats, String steps) {
    for (int repeat = 0; repeat < repeats; repeat++) {
      play(steps);
    }
    failures.clear();
    // The events are the lab's.
    return lab.simulation()
        .operate(
            (testbed, done) -> done.accept(ObjectGraph.count(testbed, List.of(EventSink.class))));
  }

  private void play(String steps) {
    lab.simulation()
        .operate(
            (testbed, done) -> {
              player.play(
                  plan.schedule(ScenarioSection.read(YamlParser.parse("[" + steps + "]", "test"))));
              player.whenSettled(() -> done.accept(true));
            });
  }
}
