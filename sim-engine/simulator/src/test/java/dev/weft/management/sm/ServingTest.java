package dev.weft.management.sm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadPort;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.NodeInfo;
import dev.weft.management.mad.smp.Notice;
import dev.weft.management.mad.smp.PhysicalState;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.SmState;
import dev.weft.management.mad.smp.Smp;
import dev.weft.simulator.Lab;
import dev.weft.simulator.SmallFabrics;
import dev.weft.simulator.TamperedPort;
import dev.weft.simulator.fabric.device.MadFaults;
import dev.weft.topology.Guids;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A manager that stays up, and one that makes a dry run, in simulated time. */
class ServingTest {
  @AutoClose private final Lab lab = Lab.of(SmallFabrics.TRIANGLE);
  private final List<SweepResult> sweeps = new ArrayList<>();
  private final List<Mad> sent = new ArrayList<>();
  private Predicate<Mad> letsOut = mad -> true;

  @Test
  void aQuietFabricIsSweptOnceMoreAndThenOnlyLookedAt() {
    serve("h1");
    lab.pause(Duration.ofSeconds(1));
    assertThat(lab.inactiveLinks()).isEmpty();
    sent.clear();

    lab.pause(Duration.ofSeconds(15));
    assertThat(sweeps).hasSize(2);
    assertThat(sent).noneMatch(ServingTest::isSet);
    sent.clear();

    lab.pause(Duration.ofSeconds(100));
    assertThat(sweeps).hasSize(2);
    assertThat(sent)
        .as("its own port 400 times; that and two Gets for each switch, ten times")
        .hasSize(400 + 70);
  }

  @Test
  void aBringUpReadsNoTableAndWritesNothingTwice() {
    serve("h1");
    lab.pause(Duration.ofMillis(200));
    assertThat(lab.inactiveLinks()).isEmpty();
    assertThat(sent)
        .filteredOn(mad -> mad.get(Mad.ATTRIBUTE) == Attribute.LINEAR_FORWARDING_TABLE.id())
        .hasSize(3)
        .allMatch(ServingTest::isSet);
    assertThat(sent)
        .filteredOn(mad -> isSet(mad) && mad.get(Mad.ATTRIBUTE) == Attribute.PORT_INFO.id())
        .as(
            "six end ports addressed; twelve linked ports and one enhanced port 0 armed and activated")
        .hasSize(6 + 2 * (12 + 1));
  }

  @Test
  void aLostLinkIsFoundWithoutATrapAndRoutedRound() {
    serve("h1");
    lab.pause(Duration.ofSeconds(15));
    int farLid = sweeps.get(0).subnet().orElseThrow().switches().get(1).port(0).lid();
    Mad toS2 = Smp.request(new Mad(), Mad.GET, Attribute.NODE_INFO, 0, farLid);
    assertThat(lab.exchange(toS2).orElseThrow().smpData().get(NodeInfo.ARRIVAL_PORT)).isEqualTo(3);

    MadFaults.Impairment noTraps =
        new MadFaults.Impairment(
            MadFaults.ANY_PORT,
            OptionalInt.of(Attribute.NOTICE.id()),
            1,
            new MadFaults.Mishap.Loss());
    lab.simulation()
        .operate(
            (testbed, done) -> {
              testbed.device(lab.topology().origin().node()).faults().add(noTraps);
              done.accept(true);
            });
    lab.setPort(Lab.route(1), 2, info -> info.set(PortInfo.PHYSICAL_STATE, PhysicalState.DISABLED));
    assertThat(lab.exchange(toS2)).isEmpty();

    lab.pause(Duration.ofSeconds(25));
    assertThat(lab.exchange(toS2).orElseThrow().smpData().get(NodeInfo.ARRIVAL_PORT)).isEqualTo(2);
    int settled = sweeps.size();
    lab.pause(Duration.ofSeconds(100));
    assertThat(sweeps).hasSize(settled);
  }

  @Test
  void trap128IsRepressedAndStartsNoSweepIfNothingHasChanged() {
    serve("h1");
    lab.pause(Duration.ofSeconds(1));
    Mad trap = Smp.request(new Mad(), Mad.TRAP, Attribute.NOTICE, 0, 1).set(Mad.TRANSACTION_ID, 77);
    trap.smpData().set(Notice.IS_GENERIC, 1).set(Notice.TRAP_NUMBER, 128);

    sent.clear();
    lab.on("s1").exchange(trap);

    assertThat(sweeps).hasSize(1);
    assertThat(sent).anyMatch(mad -> mad.get(Mad.ATTRIBUTE) == Attribute.SWITCH_INFO.id());
    assertThat(sent)
        .filteredOn(mad -> mad.get(Mad.METHOD) == Mad.TRAP_REPRESS)
        .extracting(mad -> mad.get(Mad.TRANSACTION_ID) + " to " + mad.remoteLid())
        .containsExactly("77 to 2");
  }

  @Test
  void aFailedSweepIsTriedAgainFiveTimesAndThenWhenItsRequestSucceeds() {
    letsOut = mad -> !(mad.get(Smp.HOP_COUNT) == 3 && Smp.initialPath(mad, 3) == 1);
    serve("h1");
    lab.pause(Duration.ofSeconds(200));
    assertThat(sweeps).hasSize(6);

    letsOut = mad -> true;
    lab.pause(Duration.ofSeconds(25));
    assertThat(lab.inactiveLinks()).isEmpty();
  }

  @Test
  void aStandbyWritesNothingUntilItsMasterFallsSilent() {
    AtomicBoolean isMasterAlive = new AtomicBoolean(true);
    lab.on("h2")
        .sweep(
            SmSettings.DEFAULT,
            port -> new TamperedPort(port, mad -> isMasterAlive.get(), mad -> true));
    serve("h1");
    lab.pause(Duration.ofSeconds(100));
    assertThat(sweeps).singleElement().matches(sweep -> sweep.rival().isPresent());
    assertThat(sent).noneMatch(ServingTest::isSet);
    assertThat(SmState.of(lab.on("h3").get(Lab.route(1, 2, 1), Attribute.SM_INFO, 0)))
        .isEqualTo(SmState.STANDBY);

    isMasterAlive.set(false);
    lab.pause(Duration.ofSeconds(40));
    assertThat(sent).as("as long as OpenSM would wait").noneMatch(ServingTest::isSet);
    lab.pause(Duration.ofSeconds(30));

    Subnet subnet = lab.on("h1").survey().subnet().orElseThrow();
    assertThat(subnet.localPort().lid()).isNotEqualTo(1);
    assertThat(subnet.endPorts())
        .allMatch(port -> port.info().get(PortInfo.SM_LID) == subnet.localPort().lid());
  }

  @Test
  void aDryRunSendsOnlyGetsAndForetellsTheSweep() {
    DryRun before = dryRun();
    assertThat(sent).noneMatch(ServingTest::isSet);
    assertThat(lab.inactiveLinks()).hasSize(6);
    assertThat(before.routesBySwitch().values()).containsExactly(6, 6, 6);

    Subnet subnet = lab.sweep().subnet().orElseThrow();

    assertThat(before.changes())
        .filteredOn(change -> change.field().equals(PortInfo.LID))
        .extracting(change -> change.place() + change.to())
        .containsExactlyElementsOf(
            subnet.endPorts().stream().map(port -> port.toString() + port.lid()).toList());
    DryRun after = dryRun();
    assertThat(after.changes()).isEmpty();
    assertThat(after.routesBySwitch()).isEmpty();
  }

  @Test
  void lidsAreSavedBeforeAnyIsGivenOutAndAbsentPortsAreRemembered() {
    long absent = 0x99;
    long h3 = Guids.forName("h3/mlx5_0") + 1;
    List<Map<Long, LidBlock>> saved = new ArrayList<>();
    LidMemory memory =
        new LidMemory(
            Map.of(absent, new LidBlock(2, 1), h3, new LidBlock(500, 0)),
            changed -> {
              assertThat(sent).noneMatch(ServingTest::isSet);
              saved.add(changed);
            });

    SweepResult sweep = manage("h1", (manager, done) -> manager.sweep(memory, done));

    assertThat(sweep.subnet().orElseThrow().endPorts())
        .extracting(SubnetPort::lid)
        .containsExactly(1, 4, 5, 6, 7, 500);
    assertThat(saved).singleElement().matches(lids -> lids.size() == 7 && lids.containsKey(absent));
  }

  private DryRun dryRun() {
    DryRun dryRun = new DryRun();
    this.<SweepResult>manage(
        "h1", (manager, done) -> manager.dryRun(LidMemory.unsaved(), dryRun, done));
    return dryRun;
  }

  private void serve(String host) {
    manage(
        host,
        (manager, done) -> {
          manager.serve(LidMemory.unsaved(), sweeps::add);
          done.accept(manager);
        });
  }

  private <T> T manage(String host, BiConsumer<SubnetManager, Consumer<T>> task) {
    return lab.on(host)
        .run(
            (port, clock, observer, done) -> {
              MadPort watched =
                  new TamperedPort(port, mad -> sent.add(mad) && letsOut.test(mad), mad -> true);
              ManagementProgram.manager(SmSettings.DEFAULT, task)
                  .start(watched, clock, observer, done);
            });
  }

  private static boolean isSet(Mad mad) {
    return mad.get(Mad.METHOD) == Mad.SET;
  }
}
