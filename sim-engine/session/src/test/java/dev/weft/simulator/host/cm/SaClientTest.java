package dev.weft.simulator.host.cm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.weft.management.mad.PartitionKeys;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.sa.JoinState;
import dev.weft.management.mad.sa.Mgids;
import dev.weft.session.scenario.script.Rig;
import dev.weft.simulator.ManagedLab;
import dev.weft.simulator.Testbed;
import dev.weft.simulator.verbs.AddressVector;
import dev.weft.simulator.verbs.QpAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SaClientTest {
  private static final String PARTITIONED =
      ManagedLab.TWO_LEAVES.replace(
              "- c,d -- leaf2:[1-2]", "- {ends: 'c,d -- leaf2:[1-2]', mtu: 2048}")
          + """
      partitions:
        - {pkey: 0x7fff, full: all_switches, limited: all_cas, ipoib: true}
        - {pkey: 0x0010, full: c, limited: "a,b", index0: true}
      """;
  private static final Gid BROADCAST = Mgids.broadcast(Mgids.LINK_LOCAL, PartitionKeys.DEFAULT);

  private final ManagedLab lab = new ManagedLab(PARTITIONED, 1);
  private final List<String> failures = new ArrayList<>();
  private final List<PortPath> paths = new ArrayList<>();

  @AfterEach
  void close() {
    lab.close();
  }

  @Test
  void aChannelTakesItsLevelAndMtuFromThePathAndEachEndItsOwnKey() {
    lab.run(1, testbed -> ask(testbed, "c"));
    assertThat(paths)
        .extracting(PortPath::route)
        .containsExactly(new AddressVector(lab.lid("a"), lab.lid("c"), 3, 0x0010, 2048));
    List<AddressVector> back = new ArrayList<>();
    lab.run(
        1,
        testbed -> {
          testbed.hostPort(lab.port("c")).cm().listen(1, offer -> back.add(offer.path().route()));
          testbed
              .hostPort(lab.port("a"))
              .cm()
              .connect(
                  paths.get(0),
                  1,
                  QpAttributes.RetryPolicy.DEFAULT,
                  CmConnection.NO_DATA,
                  new CmConnection.Listener() {});
        });
    assertThat(back)
        .containsExactly(new AddressVector(lab.lid("c"), lab.lid("a"), 3, 0x8010, 2048));
  }

  @Test
  void twoLimitedMembersHaveNoPath() {
    lab.run(1, testbed -> ask(testbed, "b"));
    assertThat(failures).containsExactly("the SA knows of none");
  }

  @Test
  void itGivesUpOnASilentSaAfter92Seconds() {
    lab.run(
        91_000,
        testbed -> {
          testbed.setPower(lab.port("admin").node(), false);
          ask(testbed, "c");
        });
    assertThat(failures).isEmpty();
    lab.pass(1000);
    assertThat(failures).containsExactly("the SA did not answer");
  }

  @Test
  void aQuestionDiesWithItsHost() {
    lab.run(
        1000,
        testbed -> {
          ask(testbed, "c");
          testbed.setPower(lab.port("a").node(), false);
        });
    assertThat(paths).isEmpty();
    assertThat(failures).containsExactly("the adapter lost power");
  }

  @Test
  void aGroupIsCreatedOnTheTermsOfAnother() {
    Gid group = new Gid(BROADCAST.prefix(), 1);
    List<Membership> joined = new ArrayList<>();
    lab.run(
        100,
        testbed -> {
          SaClient sa = testbed.hostPort(lab.port("a")).sa();
          sa.join(group, JoinState.FULL, joined::add, failures::add);
          sa.join(
              BROADCAST,
              JoinState.FULL,
              model -> {
                joined.add(model);
                sa.joinOrCreate(group, JoinState.FULL, model, joined::add, failures::add);
              },
              failures::add);
        });
    assertThat(failures).containsExactly("the SA refused with status 0x0600");
    assertThat(joined)
        .extracting(Membership::group, Membership::queueKey, member -> member.route().mtuBytes())
        .containsExactly(tuple(BROADCAST, 0x0B1B, 2048), tuple(group, 0x0B1B, 2048));
  }

  @Test
  void joinBroadcastFindsTheDefaultPartitionAtAnyIndex() {
    Rig.passing(
        PARTITIONED
            + """
        scenario:
          - {at: 0s, join_broadcast: a}
          - {at: 1s, expect: {record: MCMemberRecord, where: {PortGID: a}, count: 1}}
        """);
  }

  private void ask(Testbed testbed, String host) {
    testbed
        .hostPort(lab.port("a"))
        .sa()
        .findPath(
            new PortPath.Query(
                testbed.hostPort(lab.port(host)).gid(), OptionalInt.of(0x8010), OptionalInt.of(3)),
            paths::add,
            failures::add);
  }
}
