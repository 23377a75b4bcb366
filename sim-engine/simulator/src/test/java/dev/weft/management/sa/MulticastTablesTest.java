package dev.weft.management.sa;

import static dev.weft.management.mad.sa.JoinState.FULL;
import static dev.weft.management.sa.Joins.BROADCAST;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.JoinState;
import dev.weft.management.mad.sa.McMemberRecord;
import dev.weft.management.mad.sa.MftRecord;
import dev.weft.management.mad.sa.SaStatus;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.Capability;
import dev.weft.management.mad.smp.DirectedRoute;
import dev.weft.management.mad.smp.PhysicalState;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.SmInfo;
import dev.weft.management.mad.smp.SmState;
import dev.weft.management.mad.smp.Smp;
import dev.weft.management.mad.smp.SwitchInfo;
import dev.weft.management.mad.smp.TableBlocks;
import dev.weft.management.sm.SmSettings;
import dev.weft.simulator.Lab;
import dev.weft.simulator.TamperedPort;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the switches hold, as read back from them, and the SMPs that it took. */
class MulticastTablesTest {
  /** The manager is on h1. Each switch's ring ports are in another mask than its hosts'. */
  private static final String TRIANGLE =
      """
      switches:
        s[1-3]: {ports: 20, enhanced_port0: false}
      hosts:
        h[1-6]: {}
      links:
        - h[1-3] -- s[1-3]:1
        - h[4-6] -- s[1-3]:2
        - s[1-3]:17 -- s[2,3,1]:18
      """;

  private static final DirectedRoute S1 = Lab.route(1);
  private static final DirectedRoute S2 = Lab.route(1, 17);
  private static final DirectedRoute S3 = Lab.route(1, 18);

  @AutoClose private final Lab lab = Lab.of(TRIANGLE);
  private final List<Mad> sent = new ArrayList<>();
  private Predicate<Mad> letsOut = mad -> true;
  private Consumer<Mad> rewrite = answer -> {};
  private AdministeredLab sa;
  private Joins joins;

  @Test
  void aFabricWithoutMembersCostsNoSmp() {
    serve();
    lab.pause(Duration.ofSeconds(30));

    assertThat(sent).noneMatch(MulticastTablesTest::isAboutTable);
    assertThat(sets(Attribute.SWITCH_INFO)).as("the sweep's own").isEqualTo(3);
  }

  @Test
  void theTreeFollowsTheMembersAndOnlyChangedBlocksAreWritten() {
    serve();
    join("h2", "h3");
    assertThat(tables()).containsExactly("s2 c000 {1, 17}", "s3 c000 {1, 18}");

    sent.clear();
    join("h5");
    joins.join("h6", BROADCAST, JoinState.SEND_ONLY).only();
    assertThat(sent)
        .filteredOn(mad -> mad.get(Mad.CLASS) == Smp.DIRECTED && (isSet(mad) || isAboutTable(mad)))
        .hasSize(1);
    assertThat(tables()).containsExactly("s2 c000 {1, 2, 17}", "s3 c000 {1, 18}");
    assertThat(sa.ask(MftRecord.TYPE).with(MftRecord.LID, sa.lid("s2")).records())
        .map(record -> MftRecord.TABLE.in(record).get(TableBlocks.PORT_MASKS, 0))
        .containsExactly(0b110L, 0b10L);
    assertThat(sa.ask(MftRecord.TYPE).with(MftRecord.POSITION, 1).column(MftRecord.LID))
        .containsExactlyInAnyOrder(sa.lid("s2"), sa.lid("s3"));

    Stream.of("h2", "h3", "h5").forEach(host -> joins.leave(host, BROADCAST, FULL).only());
    assertThat(tables()).isEmpty();
  }

  @Test
  void aBurstOfJoinsWritesEachBlockOnce() {
    serve();
    sent.clear();

    Question.exchange(
        lab,
        IntStream.rangeClosed(1, 6)
            .mapToObj(i -> joins.join("h" + i, BROADCAST, FULL).mad())
            .toList());

    assertThat(joins.members(BROADCAST)).hasSize(6);
    assertThat(sets(Attribute.MULTICAST_FORWARDING_TABLE)).isEqualTo(3 * 2);
    assertThat(sets(Attribute.SWITCH_INFO)).isEqualTo(3);
  }

  @Test
  void aSweepRoutesRoundALostLinkAndDropsALostMember() {
    serve();
    join("h2", "h3", "h6");

    disable(S2, 17);
    disable(S3, 2);
    lab.pause(Duration.ofSeconds(15));

    assertThat(tables()).containsExactly("s1 c000 {17, 18}", "s2 c000 {1, 18}", "s3 c000 {1, 17}");
    assertThat(joins.members(BROADCAST)).containsExactly(sa.gid("h2"), sa.gid("h3"));
  }

  @Test
  void aSweepRestoresASwitchThatWasReset() {
    serve();
    join("h2", "h3");
    lab.on("h1").set(S2, Attribute.MULTICAST_FORWARDING_TABLE, 0, new Struct(Smp.DATA_BYTES));
    setTop(S2, 0);
    sent.clear();

    lab.pause(Duration.ofSeconds(15));

    assertThat(tables()).containsExactly("s2 c000 {1, 17}", "s3 c000 {1, 18}");
    assertThat(sets(Attribute.MULTICAST_FORWARDING_TABLE))
        .as("s2's two, and none of s3's")
        .isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anEarlierManagersEntriesDoNotSurvive(boolean switchesHaveTop) {
    Struct stale =
        new Struct(Smp.DATA_BYTES)
            .set(TableBlocks.PORT_MASKS, 0, 0b100)
            .set(TableBlocks.PORT_MASKS, 9, 0b110);
    for (DirectedRoute route : List.of(S1, S2)) {
      lab.set(route, Attribute.MULTICAST_FORWARDING_TABLE, 0, stale);
      setTop(route, 0xC01F);
    }
    rewrite =
        answer -> {
          if (!switchesHaveTop && answer.get(Mad.ATTRIBUTE) == Attribute.PORT_INFO.id()) {
            Struct without = new Struct(Smp.DATA_BYTES);
            Capability.MULTICAST_TOP.addTo(without);
            answer
                .smpData()
                .set(
                    PortInfo.CAPABILITIES,
                    answer.smpData().getLong(PortInfo.CAPABILITIES)
                        & ~without.getLong(PortInfo.CAPABILITIES));
          }
        };
    serve();

    join("h2", "h5");

    assertThat(tables()).containsExactly("s2 c000 {1, 2}");
  }

  @Test
  void settingTheTopKeepsTheLinearTopAndAFlagThatNoSweepHasSeen() {
    serve();
    letsOut = mad -> mad.get(Mad.ATTRIBUTE) != Attribute.SWITCH_INFO.id() || isSet(mad);
    Struct before = lab.get(S2, Attribute.SWITCH_INFO, 0);
    sa.port("s2").node().switchInfo().set(SwitchInfo.PORT_STATE_CHANGE, 1);
    sent.clear();

    join("h2", "h5");

    assertThat(sent)
        .filteredOn(mad -> mad.get(Mad.ATTRIBUTE) == Attribute.SWITCH_INFO.id())
        .singleElement()
        .matches(mad -> mad.smpData().hasSameBytesAs(before.set(SwitchInfo.MULTICAST_TOP, 0xC01F)));
  }

  @Test
  void aSweepCutsShortTheDownloadWhichIsTriedAgainAfterIt() {
    serve();
    join("h2");
    letsOut = mad -> !isAboutTable(mad);
    lab.exchange(joins.join("h5", BROADCAST, FULL).mad());
    sent.clear();

    disable(S3, 2);
    lab.pause(Duration.ofMillis(100));
    assertThat(lab.timeline()).anyMatch(line -> line.contains("link lost"));

    lab.pause(Duration.ofSeconds(3));
    assertThat(lab.timeline()).anyMatch(line -> line.contains("its multicast table is incomplete"));
    letsOut = mad -> true;
    lab.pause(Duration.ofSeconds(15));
    assertThat(tables()).containsExactly("s2 c000 {1, 2}");
  }

  @Test
  void aManagerThatHasGivenWayWritesNothing() {
    serve();
    join("h2");
    letsOut = mad -> !isAboutTable(mad);
    join("h5");
    lab.on("h3")
        .run(
            (port, clock, observer, done) -> {
              port.hostSm(
                  request -> {
                    request.smpData().set(SmInfo.STATE, SmState.MASTER.code());
                    port.send(Smp.respond(request, MadStatus.OK), 0);
                  });
              done.accept(port);
            });
    lab.pause(Duration.ofSeconds(30));
    assertThat(lab.timeline()).anyMatch(line -> line.contains("to hand over"));
    sent.clear();

    lab.pause(Duration.ofSeconds(30));

    assertThat(sent).isNotEmpty().noneMatch(MulticastTablesTest::isAboutTable);
  }

  @Test
  void noGroupGetsALidBeyondTheSmallestTable() {
    rewrite =
        answer -> {
          if (answer.get(Mad.ATTRIBUTE) == Attribute.SWITCH_INFO.id()) {
            answer.smpData().set(SwitchInfo.MULTICAST_CAP, 1 + answer.get(Smp.HOP_COUNT));
          }
        };
    serve();

    assertThat(
            joins
                .create("h2", Joins.group(1))
                .with(McMemberRecord.MLID, 0xC002)
                .column(McMemberRecord.MLID))
        .containsExactly(0xC001);
    assertThat(joins.create("h2", Joins.group(2)).status()).isEqualTo(SaStatus.NO_RESOURCES);
  }

  private void serve() {
    sa =
        AdministeredLab.watched(
            lab.on("h1"),
            SmSettings.DEFAULT,
            port ->
                new TamperedPort(
                    port,
                    mad -> sent.add(mad) && letsOut.test(mad),
                    mad -> {
                      rewrite.accept(mad);
                      return true;
                    }));
    joins = new Joins(sa);
  }

  private void join(String... hosts) {
    Stream.of(hosts).forEach(host -> joins.join(host, BROADCAST, FULL).only());
  }

  private void disable(DirectedRoute route, int port) {
    lab.on("h1")
        .setPort(route, port, info -> info.set(PortInfo.PHYSICAL_STATE, PhysicalState.DISABLED));
  }

  private void setTop(DirectedRoute route, int top) {
    lab.set(
        route,
        Attribute.SWITCH_INFO,
        0,
        lab.get(route, Attribute.SWITCH_INFO, 0).set(SwitchInfo.MULTICAST_TOP, top));
  }

  private List<String> tables() {
    return lab.on("h1").survey().tables().stream()
        .flatMap(
            tables ->
                tables.multicastPorts().entrySet().stream()
                    .map(
                        entry ->
                            "%s %x %s"
                                .formatted(
                                    tables.node().description(), entry.getKey(), entry.getValue())))
        .sorted()
        .toList();
  }

  private long sets(Attribute attribute) {
    return sent.stream()
        .filter(mad -> isSet(mad) && mad.get(Mad.ATTRIBUTE) == attribute.id())
        .count();
  }

  private static boolean isSet(Mad mad) {
    return mad.get(Mad.METHOD) == Mad.SET;
  }

  private static boolean isAboutTable(Mad mad) {
    return mad.get(Mad.ATTRIBUTE) == Attribute.MULTICAST_FORWARDING_TABLE.id();
  }
}
