package dev.weft.management.sm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.management.discovery.Subnet;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.perf.Perf;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.sa.JoinState;
import dev.weft.management.mad.sa.McMemberRecord;
import dev.weft.management.mad.sa.Sa;
import dev.weft.management.mad.sa.SaStatus;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.BadKey;
import dev.weft.management.mad.smp.DirectedRoute;
import dev.weft.management.mad.smp.NodeInfo;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.Smp;
import dev.weft.management.mad.smp.TableBlocks;
import dev.weft.management.partition.PartitionSection;
import dev.weft.session.scenario.script.Rig;
import dev.weft.simulator.Lab;
import dev.weft.simulator.PlacedSm;
import dev.weft.simulator.TamperedPort;
import dev.weft.simulator.fabric.device.PartitionGuard;
import dev.weft.simulator.fabric.device.Port;
import dev.weft.topology.PortFinder;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.yaml.YamlParser;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartitioningTest {
  private static final String FABRIC =
      """
      switches: {s: {ports: 8}, t: {ports: 8, enhanced_port0: false}}
      hosts: {admin: {}, a: {}, b: {ports: 2}}
      links: ["admin,a -- s:[1-2]", "b:[1-2] -- t:[1-2]", "s:8 -- t:8"]
      """;
  private static final DirectedRoute S = Lab.route(1);
  private static final DirectedRoute A = Lab.route(1, 2);
  private static final DirectedRoute T = Lab.route(1, 8);

  private final Lab lab = Lab.of(FABRIC);
  private final List<Mad> sent = new ArrayList<>();

  @AfterEach
  void close() {
    lab.close();
  }

  @Test
  void withoutPartitionsNoTableIsTouched() {
    sweep("[]");

    assertThat(tableRequests(Mad.GET) + tableRequests(Mad.SET)).isZero();
  }

  /** The names are matched with node descriptions here, as they are on hardware. */
  @Test
  void theMostPreciseNameDecidesAndSwitchesEnforceTheHostsKeys() {
    SweepResult result =
        sweep(
            """
        [{pkey: 2, full: [all_cas, "b/mlx5_0:2"], limited: [b, t]}, {pkey: 1, full: a, index0: true}]""");

    assertThat(result.problems()).isEmpty();
    assertThat(table(DirectedRoute.LOCAL, 0)).isEqualTo("ffff 8002");
    assertThat(table(A, 0)).isEqualTo(table(S, 2)).isEqualTo("8001 8002 7fff");
    assertThat(table(T.then(1), 0)).isEqualTo(table(T, 1)).isEqualTo("7fff 2");
    assertThat(table(T.then(2), 0)).isEqualTo("7fff 8002");
    assertThat(table(S, 0)).isEqualTo("7fff");
    assertThat(table(T, 0)).isEqualTo("7fff 2");
  }

  @Test
  void onlyChangedBlocksAreWrittenAndKeysKeepTheirIndexes() {
    sweep("[{pkey: 1, full: a}, {pkey: 2, full: a}]");
    sweep("[{pkey: 1, full: a}, {pkey: 2, full: a}]");
    assertThat(tableRequests(Mad.SET)).isZero();

    lab.set(
        A, Attribute.P_KEY_TABLE, 3, new Struct(Smp.DATA_BYTES).set(TableBlocks.P_KEYS, 0, 0x8009));
    sweep("[{pkey: 2, limited: a}]");

    assertThat(tableRequests(Mad.SET))
        .as("two blocks of the host, and one of the switch")
        .isEqualTo(3);
    assertThat(table(A, 0)).isEqualTo("7fff 0 2");
    assertThat(lab.get(A, Attribute.P_KEY_TABLE, 3).toByteArray()).containsOnly(0);
  }

  @Test
  void whatDoesNotFitIsReported() {
    sweep("[{pkey: 1, full: a}]");
    SweepResult result =
        sweep(
            IntStream.rangeClosed(1, 130)
                .mapToObj(key -> "{pkey: " + key + ", full: a}")
                .toList()
                .toString());

    assertThat(result.warnings())
        .satisfiesExactly(
            warning ->
                assertThat(warning)
                    .contains(
                        "in 131 partitions but has room for 128 P_Keys, so those from 0x0080 up"),
            warning ->
                assertThat(warning)
                    .contains("port 2: it does not enforce partitions: it has room for 32"));
    assertThat(lab.get(A, Attribute.P_KEY_TABLE, 3).get(TableBlocks.P_KEYS, 31)).isEqualTo(0x807F);
    assertThat(lab.get(S, Attribute.PORT_INFO, 2).get(PortInfo.ENFORCE_PARTITIONS_INBOUND))
        .isZero();
  }

  @Test
  void aNameThatNoDescriptionHasIsReported() {
    assertThat(sweep("[{name: io, pkey: 1, full: 'a,c'}]").warnings())
        .containsExactly("partition 'io': no node's description names c");
  }

  @Test
  void aRehearsalListsTheEntriesAndWritesNone() {
    DryRun dryRun = new DryRun();
    lab.<SweepResult>run(
        (port, clock, observer, done) ->
            new SubnetManager(port, clock, settings("[{pkey: 1, full: a}]"), observer)
                .dryRun(LidMemory.unsaved(), dryRun, done));

    assertThat(dryRun.changes())
        .filteredOn(
            change -> change.place().startsWith("\"a ") && change.field().name().equals("P_Key"))
        .extracting(DryRun.Change::to)
        .containsExactly(0x7FFFL, 0x8001L);
    assertThat(dryRun.changes())
        .filteredOn(change -> change.field().equals(PortInfo.ENFORCE_PARTITIONS_INBOUND))
        .hasSize(4);
    assertThat(table(A, 0)).isEqualTo("ffff");
  }

  @Test
  void aHostThatForgesAKeyIsStoppedNamedAndCannotFloodTheLog() {
    List<PlacedSm> managers = PlacedSm.in(Lab.file(FABRIC + "partitions: [{pkey: 1, full: a}]"));
    lab.serve(managers);
    int lidOfA = lab.get(A, Attribute.PORT_INFO, 0).get(PortInfo.LID);
    int lidOfT = lab.get(T, Attribute.PORT_INFO, 0).get(PortInfo.LID);
    Mad request = Perf.request(new Mad(), Mad.GET, Perf.PORT_COUNTERS, lidOfT, 1);
    assertThat(lab.on("a").exchange(request)).as("both are limited").isEmpty();
    lab.set(
        DirectedRoute.LOCAL,
        Attribute.P_KEY_TABLE,
        0,
        new Struct(Smp.DATA_BYTES).set(TableBlocks.P_KEYS, 0, 0xFFFF));
    for (int i = 0; i < 3; i++) {
      assertThat(lab.exchange(request)).isEmpty();
      lab.pause(Duration.ofSeconds(2));
    }
    // A trap that was not repressed would be logged again after a minute.
    lab.pause(Duration.ofMinutes(2));

    String ends =
        "from a/mlx5_0 (LID %d, QP 1) to t (LID %d, QP 1) on SL 0".formatted(lidOfA, lidOfT);
    assertThat(lab.timeline())
        .filteredOn(line -> line.contains("trap 25"))
        .satisfiesExactly(
            line ->
                assertThat(line)
                    .endsWith(
                        "trap 257 from t, LID "
                            + lidOfT
                            + ": it was sent a wrong P_Key, 0x7fff, "
                            + ends),
            line ->
                assertThat(line)
                    .endsWith(
                        "trap 259 from s, LID 2: it stopped a wrong P_Key, 0xffff, "
                            + ends
                            + ", at port 2"));
  }

  @Test
  void aWrongQueueKeyIsCountedAndLogged() {
    lab.serve(PlacedSm.in(Lab.file(FABRIC)));
    lab.simulation()
        .<Boolean>operate(
            (testbed, done) -> {
              Port port = testbed.port(PortFinder.find(lab.topology(), "a", Location.of("test")));
              PartitionGuard.reportBadQueueKey(
                  port, new BadKey(0x8001_0203, 1, 3, 5, 0xABCDEF, 77));
              done.accept(true);
            });

    assertThat(lab.get(A, Attribute.PORT_INFO, 0).get(PortInfo.Q_KEY_VIOLATIONS)).isEqualTo(1);
    assertThat(lab.timeline())
        .last()
        .asString()
        .endsWith(
            "trap 258 from a/mlx5_0, LID 3: it was sent a wrong Q_Key, 0x80010203, from admin/mlx5_0 (LID 1, QP 11259375) to a/mlx5_0 (LID 3, QP 77) on SL 5");
  }

  @Test
  void aHostWithAnotherKeyAtIndex0StillReachesTheSa() {
    Rig.passing(
        FABRIC
            + """
      partitions: [{pkey: 1, full: "a,b", index0: true}]
      scenario: [{expect: {record: PathRecord, from: a, where: {SLID: a, DLID: b}, fields: {P_Key: 0x8001}}}]
      """);
  }

  @Test
  void tablesFollowRebootsMovedCablesAndRefusals() {
    Rig.passing(
        FABRIC
            + """
        partitions: [{pkey: 1, full: "a,t"}, {pkey: 2, full: "a,b"}]
        scenario:
          - {at: 1s, reboot: t}
          - {at: 4s, expect: {reachable: true, from: a, to: "b,t"}}
          - expect: {reachable: false, from: b/mlx5_0, to: t}
          # A port that enforced a host's keys now leads to a switch.
          - {at: 5s, remove_cable: "b:1"}
          - move_cable: {from: "t:8", to: "t:1"}
          - {at: 6s, expect: {reachable: true, from: a, to: t}}
          - {at: 7s, reboot: a}
          - {at: 8s, reject_sets: {port: a, attribute: P_KeyTable, count: 2}}
          - {at: 15s, expect: {logged: "P_Key table may be wrong: Set(P_KeyTable) was refused", count: 1}}
          - expect: {reachable: true, from: a, to: t}
          - {at: 16s, stop_sm: admin}
          - start_sm: {host: "b:2"}
          - {at: 20s, expect: {reachable: true, from: "b:2", to: "admin,s"}}
          - expect: {reachable: false, from: admin, to: a}
        """);
  }

  @Test
  void aRepairReadsNoTableAgain() {
    String scenario = "scenario: [{at: 15s, add_cable: 's:7 -- t:7'}]\n";

    assertThat(
            Rig.play(FABRIC + scenario + "partitions: [{pkey: 1, full: all}]").lastSweep().smps())
        .isEqualTo(Rig.play(FABRIC + scenario).lastSweep().smps());
  }

  @Test
  void onlyMembersJoinAPartitionsBroadcastGroup() {
    List<PlacedSm> managers =
        PlacedSm.in(
            Lab.file(
                FABRIC + "partitions: [{pkey: 1, limited: a, ipoib: true, mtu: 1024, sl: 3}]"));
    Subnet subnet = lab.serve(managers).get(0).subnet().orElseThrow();

    Mad joined = join("a", subnet);
    assertThat(joined.get(Mad.STATUS)).isZero();
    assertThat(
            Stream.of(
                    McMemberRecord.P_KEY,
                    McMemberRecord.Q_KEY,
                    McMemberRecord.MTU,
                    McMemberRecord.SL)
                .map(part -> part.get(Sa.data(joined))))
        .containsExactly(0x8001, 0x0B1B, 3, 3);
    assertThat(join("b", subnet).get(Mad.STATUS)).isEqualTo(SaStatus.INVALID_REQUEST);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      [{pkey: 1, full: admn}]                | there is no switch or host 'admn'; did you mean 'admin'?
      [{pkey: 1, full: 's:3'}]               | 's:3' is no end port
      [{pkey: 1, full: a, limited: 'a,b'}]   | a is listed as both a full and a limited member
      [{pkey: 1, full: 0x12g}]               | '0x12g' is not a GUID
      [{pkey: 0x8000}]                       | 0x8000 is no partition
      [{name: a}]                            | a partition needs 'pkey'
      [{pkey: 1, mtu: 4096}]                 | mtu is for the broadcast group, so it needs 'ipoib: true'
      [{pkey: 1, full: 'n[1-9999]/m[1-99]'}] | stands for more than the limit
      nowhere.conf                           | there is no file
      """)
  void aFaultInTheSectionIsNamedWithItsLine(String section, String cause) {
    assertThatThrownBy(() -> PlacedSm.in(Lab.file(FABRIC + "partitions: " + section)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(".yaml:4: ")
        .hasMessageContaining(cause);
  }

  private Mad join(String host, Subnet subnet) {
    Mad request =
        Sa.request(
            new Mad(),
            Mad.SET,
            McMemberRecord.TYPE,
            subnet.localPort().lid(),
            McMemberRecord.MGID,
            McMemberRecord.PORT_GID,
            McMemberRecord.JOIN_STATE);
    long guid =
        lab.on(host).get(DirectedRoute.LOCAL, Attribute.NODE_INFO, 0).getLong(NodeInfo.PORT_GUID);
    new Gid(0xFF12_401B_8001_0000L, 0xFFFF_FFFFL).write(McMemberRecord.MGID.in(Sa.data(request)));
    new Gid(PortInfo.DEFAULT_GID_PREFIX, guid).write(McMemberRecord.PORT_GID.in(Sa.data(request)));
    McMemberRecord.JOIN_STATE.set(Sa.data(request), JoinState.FULL);
    return lab.exchange(request).orElseThrow();
  }

  private SweepResult sweep(String section) {
    sent.clear();
    return lab.sweep(
        settings(section),
        port -> TamperedPort.unadvertised(new TamperedPort(port, sent::add, mad -> true)));
  }

  private static SmSettings settings(String section) {
    return SmSection.read(Map.of(PartitionSection.NAME, YamlParser.parse(section, "test")))
        .get(0)
        .settings();
  }

  private long tableRequests(int method) {
    return sent.stream()
        .filter(
            mad ->
                mad.get(Mad.METHOD) == method
                    && mad.get(Mad.ATTRIBUTE) == Attribute.P_KEY_TABLE.id())
        .count();
  }

  /** The first block, up to its last key. */
  private String table(DirectedRoute route, int switchPort) {
    Struct block = lab.get(route, Attribute.P_KEY_TABLE, switchPort << 16);
    return IntStream.range(0, TableBlocks.P_KEYS.length())
        .mapToObj(i -> Long.toHexString(block.get(TableBlocks.P_KEYS, i)))
        .collect(Collectors.joining(" "))
        .replaceFirst("( 0)+$", "");
  }
}
