package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.smp.SmControl;
import dev.weft.management.mad.smp.SmState;
import dev.weft.testing.Daemon;
import dev.weft.topology.PortFinder;
import dev.weft.topology.Topology;
import dev.weft.topology.input.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Our manager on node02 and stock OpenSM on node01, in one subnet. */
class OpenSmElectionTest {
  private static final String THEIRS = "0";
  private static final String OURS = "0,1,2";
  private static final String KEY = "0x1234";

  @TempDir private Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void openSmIsHandedTheSubnetAndLosesItWhenKilled(boolean hasKey) throws IOException {
    try (ServedFabric fabric = fabric()) {
      startOurs(fabric, 3, hasKey);
      awaitState(fabric, OURS, "MASTER");
      fabric.awaitLog("subnet up");
      List<String> lids = lids(fabric);
      try (Daemon openSm = openSm(fabric, 9, hasKey)) {
        openSm.await("Entering STANDBY state");
        openSm.await("SUBNET UP");
        assertInCharge(fabric, THEIRS, lids);
        assertThat(state(fabric, OURS)).isEqualTo("STANDBY");
        assertThat(fabric.log()).anyMatch(line -> line.startsWith("handed over to"));
      }
      assertInCharge(fabric, OURS, lids);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void openSmHandsTheSubnetOverAndTakesItBackWhenOursStops(boolean hasKey) throws IOException {
    try (ServedFabric fabric = fabric();
        Daemon openSm = openSm(fabric, 3, hasKey)) {
      openSm.await("SUBNET UP");
      List<String> lids = lids(fabric);
      // OpenSM stands by before its handover is sent. A poll in between would take over unasked.
      startOurs(fabric, 9, hasKey, "60s");
      openSm.await("Entering STANDBY state");
      assertInCharge(fabric, OURS, lids);
      assertThat(fabric.log()).contains("sweep started: the subnet was handed over");

      fabric.play("Wait 0.5");
      assertThat(state(fabric, THEIRS)).as("after several polls").isEqualTo("STANDBY");
      fabric.play("stop_sm: node02");
      openSm.await("SUBNET UP");
      assertInCharge(fabric, THEIRS, lids);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theLowerGuidWinsAmongEqualsWhoeverWasFirst(boolean isOursFirst) throws IOException {
    try (ServedFabric fabric = fabric()) {
      if (isOursFirst) {
        startOurs(fabric, 5, false);
        fabric.awaitLog("subnet up");
      }
      try (Daemon openSm = openSm(fabric, 5, false)) {
        openSm.await(isOursFirst ? "Entering STANDBY state" : "SUBNET UP");
        List<String> lids = lids(fabric);
        if (!isOursFirst) {
          startOurs(fabric, 5, false);
        }
        boolean oursWins = Long.compareUnsigned(guid(fabric, "node02"), guid(fabric, "node01")) < 0;
        awaitState(fabric, oursWins ? THEIRS : OURS, "STANDBY");
        assertInCharge(fabric, oursWins ? OURS : THEIRS, lids);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {OURS, THEIRS})
  void eitherStandbyObeysSminfoAlike(String standby) throws IOException {
    String master = standby.equals(OURS) ? THEIRS : OURS;
    try (ServedFabric fabric = fabric();
        Daemon openSm = openSm(fabric, 5, false)) {
      openSm.await("SUBNET UP");
      startOurs(fabric, master.equals(OURS) ? 9 : 1, false);
      awaitState(fabric, standby, "STANDBY");
      List<String> lids = lids(fabric);
      assertInCharge(fabric, master, lids);

      assertThat(control(fabric, standby, SmState.STANDBY, SmControl.DISABLE))
          .as("only a master may")
          .isFalse();
      assertThat(control(fabric, master, SmState.MASTER, SmControl.DISABLE))
          .as("only a standby can be")
          .isFalse();
      assertThat(control(fabric, standby, SmState.MASTER, SmControl.DISABLE)).isTrue();
      awaitState(fabric, standby, "NOTACT");
      assertThat(control(fabric, standby, SmState.MASTER, SmControl.HANDOVER)).isFalse();
      assertThat(control(fabric, standby, SmState.MASTER, SmControl.STANDBY)).isTrue();
      awaitState(fabric, standby, "STANDBY");
      assertThat(control(fabric, standby, SmState.MASTER, SmControl.DISCOVER)).isTrue();
      awaitState(fabric, standby, "STANDBY");

      // This makes a second master, which must give way again.
      assertThat(control(fabric, standby, SmState.MASTER, SmControl.HANDOVER)).isTrue();
      awaitState(fabric, standby, "STANDBY");
      assertInCharge(fabric, master, lids);
    }
  }

  private ServedFabric fabric() throws IOException {
    return new ServedFabric(Weft.example("first-fabric.yaml"), folder, "--no-sm");
  }

  private static void startOurs(ServedFabric fabric, int priority, boolean hasKey) {
    startOurs(fabric, priority, hasKey, "100ms");
  }

  private static void startOurs(ServedFabric fabric, int priority, boolean hasKey, String sweeps) {
    fabric.play(
        "start_sm: {host: node02, priority: %d, sweep_interval: %s%s}"
            .formatted(priority, sweeps, hasKey ? ", m_key_protection: 2, m_key: " + KEY : ""));
  }

  private Daemon openSm(ServedFabric fabric, int priority, boolean hasKey) throws IOException {
    Path settings =
        Files.writeString(
            folder.resolve("opensm.conf"),
"""
sm_priority %d
sweep_interval 1
sminfo_polling_timeout 100
subnet_timeout 12
transaction_timeout 100
m_key %s
m_key_protection_level %d
"""
                .formatted(priority, hasKey ? KEY : "0", hasKey ? 2 : 0));
    return fabric.tool("opensm", "-F", settings, "-f", "stdout", "-d", 2).start();
  }

  /** It is master, a far host asks its SA, and no port has another LID than before. */
  private static void assertInCharge(ServedFabric fabric, String route, List<String> lids) {
    awaitState(fabric, route, "MASTER");
    String name = route.equals(OURS) ? "node02" : "node01";
    await(
        () -> fabric.tool("sminfo", "-t", 100, "-y", KEY).env("SIM_HOST", "node16").run().out(),
        "guid 0x%x,".formatted(guid(fabric, name)));
    await(
        () -> fabric.tool("saquery", "-t", 100, "NR").env("SIM_HOST", "node16").run().out(),
        "node15 mlx5_0");
    assertThat(lids(fabric)).isEqualTo(lids);
    fabric.play("expect: {reachable: true}");
  }

  private static List<String> lids(ServedFabric fabric) {
    List<String> ports =
        fabric
            .run("ibnetdiscover", "-y", KEY)
            .lines()
            .filter(line -> line.contains(" lid "))
            .sorted()
            .toList();
    assertThat(ports).hasSize(4 + 2 * 32).noneMatch(line -> line.contains(" lid 0 "));
    return ports;
  }

  private static long guid(ServedFabric fabric, String host) {
    Topology topology = fabric.topology();
    return topology.node(PortFinder.find(topology, host, Location.of("test"))).endPort(1).guid();
  }

  private static boolean control(
      ServedFabric fabric, String route, SmState sender, SmControl control) {
    return fabric
            .tool("sminfo", "--state", sender.code(), "-D", route, control.modifier())
            .run()
            .status()
        == 0;
  }

  private static String state(ServedFabric fabric, String route) {
    return fabric
        .tool("sminfo", "-t", 100, "-y", KEY, "-D", route)
        .run()
        .out()
        .strip()
        .replaceFirst(".*SMINFO_", "");
  }

  private static void awaitState(ServedFabric fabric, String route, String state) {
    await(() -> state(fabric, route), state);
  }

  private static void await(Supplier<String> look, String wanted) {
    Instant deadline = Instant.now().plusSeconds(30);
    for (String found = look.get(); !found.contains(wanted); found = look.get()) {
      assertThat(Instant.now()).as("'%s' in '%s'", wanted, found).isBefore(deadline);
      LockSupport.parkNanos(20_000_000);
    }
  }
}
