package dev.weft.management.sm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadPort;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.McMemberRecord;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.DirectedRoute;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.SwitchInfo;
import dev.weft.management.mad.smp.TableBlocks;
import dev.weft.management.partition.GroupTerms;
import dev.weft.management.partition.Partitions;
import dev.weft.management.takeover.SaState;
import dev.weft.session.scenario.ScenarioPlayer;
import dev.weft.session.scenario.ScheduledStep;
import dev.weft.session.scenario.Verdict;
import dev.weft.session.scenario.script.Rig;
import dev.weft.simulator.Lab;
import dev.weft.simulator.TamperedPort;
import dev.weft.topology.PortFinder;
import dev.weft.topology.PortRef;
import dev.weft.topology.input.Location;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a new master keeps of a subnet that another has run, in simulated time. */
class InheritanceTest {
  private static final String CABLING =
      """
      switches: {"leaf[1-2]": {ports: 8}, "spine[1-2]": {ports: 4}}
      hosts: {"h[1-4]": {}}
      links: ["h[1-4] -- leaf[1-2]:[1-2]", "leaf1:[7-8] -- spine[1-2]:1", "leaf2:[7-8] -- spine[1-2]:2"]
      """;
  private static final String TENANTS =
      "partitions: [{pkey: 0x7fff, limited: all}, {pkey: 0x10, full: \"h[3-4]\"}]\n";

  @AutoClose private final Lab lab = Lab.of(CABLING);
  private final List<Mad> sets = new ArrayList<>();

  @Test
  void theKeysThatPortsHoldAreServedAndTheMasterBecomesAFullMember() {
    runOnce("h1", TENANTS);
    serve("h2", "");

    assertThat(keys("h2")).containsExactly(0xFFFF);
    assertThat(keys("h3")).containsExactly(0x7FFF, 0x8010);
    play(
        """
        - expect: {record: PathRecord, from: h3, where: {SLID: h3, DLID: h4}, fields: {P_Key: 0x8010}}
        - expect: {record: PathRecord, from: h3, where: {SLID: h3, DLID: leaf1}, count: 0}
        - {at: 2s, reboot: "h3,leaf2"}
        - {at: 20s, expect: {reachable: true, from: h3, to: h4}}
        - expect: {attribute: PortInfo, port: "leaf2:1", fields: {PartEnforceInb: 1}}
        """);
    assertThat(keys("h3")).containsExactly(0x7FFF, 0x8010);
  }

  @Test
  void aHostThatWasNeverSeenIsNoFullMemberAmongLimitedOnes() {
    play("- power_off: h4");
    runOnce("h1", "partitions: [{pkey: 0x7fff, limited: all}]");
    serve("h2", "");

    play("- power_on: h4\n- {at: 5s, expect: {port: h4, state: active}}");

    assertThat(keys("h4")).containsExactly(0x7FFF);
  }

  @Test
  void theManagersOwnRebootChangesNoPrefixAndNoLmc() {
    runOnce("h1", "sm: {subnet_prefix: 'fec0:0000:0000:0007', lmc: 2}");
    play("- reboot: h2\n- {at: 2s, expect: {port: h2, state: init}}");

    serve("h2", "");

    for (String host : List.of("h1", "h2", "h4")) {
      assertThat(info(host).getLong(PortInfo.GID_PREFIX)).isEqualTo(0xFEC0_0000_0000_0007L);
      assertThat(info(host).get(PortInfo.LMC)).isEqualTo(2);
    }
  }

  @Test
  void aRebootedHostGetsItsOwnLmcBack() {
    Rig.passing(
        CABLING.replace("\"h[1-4]\": {}", "\"h[1-3]\": {}, h4: {lmc: 3}")
            + """
            scenario:
              - reboot: h4
              - {at: 5s, expect: {attribute: PortInfo, port: h4, fields: {LMC: 3}}}
            """);
  }

  @Test
  void clientsAreAskedToJoinAgainOnlyByAManagerWhoseSaIsUp() {
    runOnce("h1", "");
    runOnce("h2", "");
    assertThat(sets).isNotEmpty().noneMatch(InheritanceTest::asksToReregister);

    serve("h3", "");

    List<Mad> ofPorts =
        sets.stream().filter(set -> set.get(Mad.ATTRIBUTE) == Attribute.PORT_INFO.id()).toList();
    assertThat(ofPorts.stream().dropWhile(set -> !asksToReregister(set)))
        .hasSize(4)
        .allMatch(InheritanceTest::asksToReregister);
  }

  @Test
  void aLostDescriptionTakesNoHostOutOfItsPartition() {
    runOnce("h1", TENANTS);
    play("- mad_loss: {port: h3, attribute: NodeDescription}");

    serve("h2", TENANTS);
    assertThat(keys("h3")).containsExactly(0x7FFF, 0x8010);
    play("- expect: {record: PathRecord, from: h3, where: {SLID: h3, DLID: h4, P_Key: 0x8010}}");

    play("- reboot: h3\n- {at: 20s, heal: all}");
    lab.pause(Duration.ofMinutes(1));
    assertThat(keys("h3")).as("once it has told its name").containsExactly(0x7FFF, 0x8010);
  }

  @ParameterizedTest
  @ValueSource(strings = {"mad_loss: {port: h1, attribute: SMInfo}", "silent_sma: h1"})
  void aStandbyWaitsForAMasterThatKeepsItsLink(String fault) {
    Rig.passing(
        CABLING
            + """
            sm: [{host: h1, priority: 1, sweep_interval: 1s}, {host: h3, sweep_interval: 1s}]
            scenario:
              - {at: 1s, %s}
              - {throughout: 39s, expect: {logged: became master, count: 1}}
              - {at: 41s, within: 20s, expect: {logged: became master, count: 2}}
            """
                .formatted(fault));
  }

  @Test
  void aMasterThatHasAnsweredAgainIsWaitedForAfresh() {
    Rig.passing(
        CABLING
            + """
            sm: [{host: h1, priority: 1, sweep_interval: 1s}, {host: h3, sweep_interval: 1s}]
            scenario:
              - {at: 1s, for: 20s, mad_loss: {port: h1, attribute: SMInfo}}
              - {at: 35s, for: 30s, mad_loss: {port: h1, attribute: SMInfo}}
              - {at: 90s, expect: {logged: became master, count: 1}}
            """);
  }

  @ParameterizedTest
  @CsvSource({"0xC01F, true", "0xC000, false"})
  void savedGroupsCountOnlyIfTheSwitchesAreAsThisManagerLeftThem(int top, boolean counts) {
    runOnce("h1", "");
    Struct info = lab.on("h1").get(Lab.route(1), Attribute.SWITCH_INFO, 0);
    lab.set(Lab.route(1), Attribute.SWITCH_INFO, 0, info.set(SwitchInfo.MULTICAST_TOP, top));
    Struct group = GroupTerms.DEFAULT.broadcastGroupIn(Partitions.DEFAULT).record();
    McMemberRecord.MTU.set(group, 5);
    SaState sa =
        SaState.of(Map.of(SaState.broadcastOf(Partitions.DEFAULT), group), Map.of(), false);
    SubnetMemory.Saved saved = new SubnetMemory.Saved(PortInfo.DEFAULT_GID_PREFIX, sa, Map.of());
    List<SubnetMemory.Saved> served = new ArrayList<>();

    this.<SweepResult>manage(
        "h1",
        "",
        false,
        (manager, done) ->
            manager
                .remembering(new SubnetMemory(Optional.of(saved), served::add))
                .serve(LidMemory.unsaved(), done));

    assertThat(
            McMemberRecord.MTU.get(
                served.get(0).sa().broadcastGroup(Partitions.DEFAULT).orElseThrow()))
        .isEqualTo(counts ? 5 : 4);
  }

  @Test
  void theSasServiceLevelAndAnEnhancedPortsMtuAreWritten() {
    runOnce("h1", "");
    lab.on("h4").setPort(DirectedRoute.LOCAL, 0, info -> info.set(PortInfo.SM_SL, 5));
    assertThat(info("h4").get(PortInfo.SM_SL)).isEqualTo(5);
    sets.clear();

    runOnce("h2", "");

    assertThat(info("h4").get(PortInfo.SM_SL)).isZero();
    assertThat(info("leaf1").get(PortInfo.NEIGHBOR_MTU))
        .isEqualTo(info("leaf1").get(PortInfo.MTU_CAP));
  }

  @Test
  void routesStayUnlessTheyAreBrokenOrAnEngineIsNamed() {
    runOnce("h1", "");
    play("- set_route: {switch: leaf1, to: \"h[3-4]\", port: 7}");

    assertThat(routesMoved("h2", "")).isZero();
    assertThat(routesMoved("h2", "sm: {routing: auto}")).isEqualTo(1);

    play("- set_route: {switch: leaf2, to: h1, port: 255}");
    assertThat(routesMoved("h2", "")).isEqualTo(1);
    runOnce("h2", "");
    play("- expect: {reachable: true}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          m_key: 0x77                      | ''          | an M_Key
          m_key: 0x77, m_key_protection: 1 | m_key: 0x78 | an M_Key that the file does not
          """)
  void keysThatWouldBeLostAreAnObstacle(String theirs, String ours, String cause) {
    runOnce("h1", "sm: {" + theirs + "}");
    sets.clear();

    SweepResult sweep = runOnce("h2", "sm: {" + ours + "}");

    assertThat(sweep.obstacles())
        .singleElement()
        .extracting(Obstacle::cause)
        .asString()
        .contains(cause);
    assertThat(sets).isEmpty();
  }

  @Test
  void aWorkingNodeThatDoesNotAnswerIsAnObstacle() {
    runOnce("h1", "");
    play("- silent_sma: h4");
    sets.clear();

    assertThat(runOnce("h2", "").obstacles()).singleElement().asString().contains("leaf2:2");
    assertThat(sets).isEmpty();
  }

  @Test
  void aKeyKeepsItsProtectionUnlessTheFileStatesAnother() {
    runOnce("h1", "sm: {m_key: 0x77, m_key_protection: 2, m_key_lease: 60s}");

    runOnce("h2", "sm: {m_key: 0x77}");
    assertThat(info("h4").get(PortInfo.M_KEY_PROTECTION)).isEqualTo(2);
    assertThat(info("h4").get(PortInfo.M_KEY_LEASE)).isEqualTo(60);

    runOnce("h2", "sm: {m_key: 0x77, m_key_protection: 0}");
    assertThat(info("h4").get(PortInfo.M_KEY_PROTECTION)).isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        TENANTS,
        "qos: {sl2vl: [0, 1]}",
        "sm: {lmc: 1, routing: minhop, m_key: 0x77, subnet_prefix: 0xfec0000000000001}"
      })
  void aDryRunListsExactlyTheSetsOfTheSweep(String file) {
    for (String change :
        List.of("heal: all", "reboot: spine1", "reboot: h4", "link_down: \"leaf1:7\"")) {
      play("- " + change + "\n- {at: 2s, heal: all}");
      DryRun dryRun = dryRun("h2", file);
      sets.clear();

      runOnce("h2", file);

      assertThat(sets.stream().map(set -> set.get(Mad.ATTRIBUTE) + " " + set.get(Mad.MODIFIER)))
          .as(change)
          .isNotEmpty()
          .containsExactlyInAnyOrderElementsOf(
              dryRun.sets().stream()
                  .map(
                      set ->
                          Stream.of(Attribute.values())
                                  .filter(known -> known.toString().equals(set.attribute()))
                                  .findFirst()
                                  .orElseThrow()
                                  .id()
                              + " "
                              + set.modifier())
                  .toList());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"0xfe80", "0", "0xff12000000000000", "fe80::1", "0xfe8000000000000g"})
  void whatIsNoPrefixIsRefused(String text) {
    assertThatThrownBy(() -> Lab.settings("subnet_prefix: '" + text + "'"))
        .hasMessageContaining("is not a subnet prefix");
  }

  private static boolean asksToReregister(Mad set) {
    return set.get(Mad.ATTRIBUTE) == Attribute.PORT_INFO.id()
        && set.smpData().has(PortInfo.CLIENT_REREGISTER, 1);
  }

  private int routesMoved(String host, String file) {
    return dryRun(host, file).routesBySwitch().values().stream().mapToInt(count -> count).sum();
  }

  private DryRun dryRun(String host, String file) {
    DryRun dryRun = new DryRun();
    this.<SweepResult>manage(
        host, file, true, (manager, done) -> manager.dryRun(LidMemory.unsaved(), dryRun, done));
    return dryRun;
  }

  /** As {@code run --hardware --apply}, which leaves no manager behind. */
  private SweepResult runOnce(String host, String file) {
    return manage(host, file, true, (manager, done) -> manager.sweep(LidMemory.unsaved(), done));
  }

  private void serve(String host, String file) {
    manage(
        host,
        file,
        false,
        (manager, done) -> {
          manager.serve(LidMemory.unsaved(), sweep -> assertThat(sweep.obstacles()).isEmpty());
          done.accept(manager);
        });
    lab.pause(Duration.ofSeconds(8));
  }

  private <T> T manage(
      String host, String file, boolean isBrief, BiConsumer<SubnetManager, Consumer<T>> task) {
    SmSettings settings =
        SmSection.read(Lab.file(CABLING + file).sections()).get(0).settings().careful();
    return lab.on(host)
        .run(
            (port, clock, observer, done) -> {
              MadPort watched =
                  new TamperedPort(
                      isBrief ? TamperedPort.unadvertised(port) : port,
                      mad -> mad.get(Mad.METHOD) != Mad.SET || sets.add(mad),
                      mad -> true);
              task.accept(new SubnetManager(watched, clock, settings, observer), done);
            });
  }

  /** Plays steps, whose expectations must be met. */
  private void play(String steps) {
    List<ScheduledStep> scheduled = Rig.steps(Rig.spec(CABLING + "scenario:\n" + steps));
    List<Verdict> verdicts = new ArrayList<>();
    lab.simulation()
        .operate(
            (testbed, done) -> {
              ScenarioPlayer player = Rig.player(testbed, verdicts::add);
              player.play(scheduled);
              testbed.after(
                  scheduled.stream().mapToLong(ScheduledStep::atNs).max().orElse(0),
                  () -> player.whenDecided(() -> done.accept(true)));
            });
    assertThat(verdicts).allMatch(Verdict::passed);
  }

  private Struct info(String name) {
    return lab.simulation()
        .operate((testbed, done) -> done.accept(testbed.port(port(name)).info().copy()));
  }

  private List<Integer> keys(String host) {
    Struct block = lab.on(host).get(DirectedRoute.LOCAL, Attribute.P_KEY_TABLE, 0);
    return IntStream.range(0, TableBlocks.P_KEYS.length())
        .mapToObj(index -> (int) block.get(TableBlocks.P_KEYS, index))
        .filter(key -> key != 0)
        .toList();
  }

  private PortRef port(String name) {
    return PortFinder.find(lab.topology(), name, Location.of("test"));
  }
}
