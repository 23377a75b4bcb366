package dev.weft.management.sa;

import static dev.weft.management.mad.sa.JoinState.FULL;
import static dev.weft.management.mad.sa.JoinState.NON_MEMBER;
import static dev.weft.management.mad.sa.JoinState.SEND_ONLY;
import static dev.weft.management.mad.sa.JoinState.SEND_ONLY_FULL;
import static dev.weft.management.mad.sa.McMemberRecord.JOIN_STATE;
import static dev.weft.management.mad.sa.McMemberRecord.MGID;
import static dev.weft.management.mad.sa.McMemberRecord.MLID;
import static dev.weft.management.mad.sa.McMemberRecord.MTU;
import static dev.weft.management.mad.sa.McMemberRecord.MTU_SELECTOR;
import static dev.weft.management.mad.sa.McMemberRecord.PORT_GID;
import static dev.weft.management.mad.sa.McMemberRecord.P_KEY;
import static dev.weft.management.mad.sa.McMemberRecord.Q_KEY;
import static dev.weft.management.mad.sa.McMemberRecord.RATE;
import static dev.weft.management.mad.sa.McMemberRecord.RATE_SELECTOR;
import static dev.weft.management.mad.sa.SaStatus.INVALID_REQUEST;
import static dev.weft.management.sa.Joins.BROADCAST;
import static dev.weft.management.sa.Joins.group;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.sa.McMemberRecord;
import dev.weft.management.mad.sa.PathRecord;
import dev.weft.management.mad.sa.Sa;
import dev.weft.management.mad.sa.SaStatus;
import dev.weft.management.mad.sa.Selector;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules of multicast membership. osmtest's flow m judges many more requests. */
class GroupsTest {
  private static final String FABRIC =
      """
      defaults: {rate: 4xEDR, mtu: 4096}
      switches:
        s: {ports: 8}
      hosts:
        h[1-3]: {}
        slow: {}
        narrow: {}
      links:
        - h[1-3] -- s:[1-3]
        - {ends: "slow -- s:4", rate: 1xSDR}
        - {ends: "narrow -- s:5", mtu: 1024}
      """;

  /** h2 and h3 alone are in partition 1. */
  @AutoClose
  private final AdministeredLab sa =
      AdministeredLab.frozen(
          FABRIC,
          port ->
              AdministeredLab.nameOf(port).matches("h[23]")
                  ? List.of(0xFFFF, 0x8001)
                  : List.of(0xFFFF));

  private final Joins joins = new Joins(sa);

  @Test
  void theBroadcastGroupIsThereWithOpenSmsValuesAndOutlivesItsMembers() {
    Struct joined = joins.join("h2", BROADCAST, FULL).only();
    joins.leave("h2", BROADCAST, FULL).only();

    assertThat(
            Stream.of(MLID, Q_KEY, P_KEY, MTU_SELECTOR, MTU, RATE, JOIN_STATE)
                .map(c -> c.get(joined)))
        .containsExactly(0xC000, 0x0B1B, 0xFFFF, 2, 4, 3, FULL);
    assertThat(joins.groups()).containsExactly(BROADCAST);
    assertThat(joins.members(BROADCAST)).isEmpty();
  }

  @Test
  void aGroupEndsWithItsLastFullMemberAndItsLidIsUsedAgain() {
    assertThat(joins.create("h1", group(1), SEND_ONLY_FULL).column(MLID)).containsExactly(0xC001);
    assertThat(joins.create("h1", group(2)).column(MLID)).containsExactly(0xC002);
    joins.join("h2", group(1), NON_MEMBER).only();
    assertThat(joins.join("h2", group(1), FULL).column(JOIN_STATE))
        .containsExactly(FULL | NON_MEMBER);
    joins.leave("h1", group(1), SEND_ONLY_FULL).only();
    assertThat(joins.leave("h2", group(1), FULL | SEND_ONLY).status()).isEqualTo(INVALID_REQUEST);
    assertThat(joins.groups()).contains(group(1));

    assertThat(joins.leave("h2", group(1), FULL).column(JOIN_STATE)).containsExactly(0);

    assertThat(joins.groups()).containsExactly(BROADCAST, group(2));
    assertThat(joins.create("h1", group(3)).column(MLID)).containsExactly(0xC001);
    assertThat(joins.create("h1", group(4)).with(MLID, 0xC100).column(MLID))
        .containsExactly(0xC100);
  }

  @Test
  void creationNeedsAFullMemberAllComponentsAndAValidName() {
    assertThat(joins.create("h1", group(1), NON_MEMBER).status()).isEqualTo(INVALID_REQUEST);
    assertThat(joins.join("h1", group(1), FULL).status()).isEqualTo(SaStatus.TOO_FEW_COMPONENTS);
    assertThat(
            joins.create("h1", group(1)).with(PORT_GID, new Gid(7, sa.gid("h1").guid())).status())
        .isEqualTo(SaStatus.INVALID_GID);
    for (long prefix :
        new long[] {0xFE12L << 48, 0xFF32L << 48, 0xFF12_A01BL << 32, 0xFF12_401B_8001L << 16}) {
      assertThat(joins.create("h1", new Gid(prefix, 1)).status())
          .as("%x", prefix)
          .isEqualTo(INVALID_REQUEST);
    }
    Gid allNodes = new Gid(0xFF12_601B_FFFF_0000L, 1);
    assertThat(joins.create("h1", allNodes).with(Q_KEY, 5).status()).isEqualTo(INVALID_REQUEST);

    joins.create("h1", allNodes).only();
    joins.create("h1", Gid.ZERO).only();
    joins.create("h1", Gid.ZERO).with(McMemberRecord.SCOPE, 5).only();

    assertThat(joins.groups())
        .containsExactly(
            BROADCAST,
            allNodes,
            new Gid(0xFF12_A01B_FE80_0000L, 0),
            new Gid(0xFF15_A01B_FE80_0000L, 1));
  }

  /** The rate codes are 16 for 100 Gb/s, 9 for 80, 7 for 40 and 17 for 200. 0 is a refusal. */
  @ParameterizedTest
  @CsvSource({
    "BEST, 3, 16",
    "EXACTLY, 7, 7",
    "EXACTLY, 17, 0",
    "GREATER_THAN, 7, 16",
    "GREATER_THAN, 16, 0",
    "LESS_THAN, 16, 9",
    "LESS_THAN, 17, 16",
    "LESS_THAN, 2, 0",
    "BEST, 63, 0"
  })
  void aNewGroupGetsTheHighestRateThatItsCreatorAllowsAndCanCarry(
      Selector selector, int asked, int given) {
    Mad answer =
        joins
            .create("h1", group(1))
            .with(RATE_SELECTOR, selector.code())
            .with(RATE, asked)
            .answer()
            .orElseThrow();

    assertThat(answer.get(Mad.STATUS)).isEqualTo(given == 0 ? INVALID_REQUEST : 0);
    assertThat(RATE.get(Sa.data(answer))).isEqualTo(given);
  }

  @Test
  void aJoinerMustCarryTheGroupAndAgreeWithIt() {
    assertThat(
            Stream.<Supplier<Question>>of(
                () -> joins.join("slow", BROADCAST, FULL),
                () -> joins.join("narrow", BROADCAST, FULL),
                () -> joins.join("h1", BROADCAST, 0),
                () -> joins.join("h1", BROADCAST, FULL).with(Q_KEY, 1),
                () -> joins.join("h1", BROADCAST, FULL).with(P_KEY, 0x8001),
                () ->
                    joins
                        .join("h1", BROADCAST, FULL)
                        .with(MTU_SELECTOR, Selector.GREATER_THAN.code())
                        .with(MTU, 4)))
        .map(question -> question.get().status())
        .containsOnly(INVALID_REQUEST);
    assertThat(joins.join("h1", BROADCAST, FULL).with(P_KEY, 0x7FFF).status()).isZero();
    assertThat(joins.create("narrow", group(1)).column(MTU)).containsExactly(3);
  }

  @Test
  void aPartitionsGroupIsClosedAndHiddenToOthers() {
    assertThat(joins.create("h1", group(1)).with(P_KEY, 0x8001).status())
        .isEqualTo(INVALID_REQUEST);
    joins.create("h2", group(1)).with(P_KEY, 0x8001).only();
    assertThat(joins.groups()).contains(group(1));

    assertThat(joins.join("h1", group(1), FULL).status()).isEqualTo(INVALID_REQUEST);
    assertThat(joins.groups()).containsExactly(BROADCAST);
    assertThat(sa.ask(PathRecord.TYPE).with(PathRecord.DGID, group(1)).records()).isEmpty();
  }

  @Test
  void onlyWhatAProxyDidCanAnotherPortUndo() {
    joins.create("h2", group(1)).with(P_KEY, 0x8001).only();
    assertThat(
            joins
                .join("h1", group(1), FULL)
                .with(PORT_GID, sa.gid("h3"))
                .column(McMemberRecord.PROXY_JOIN))
        .containsExactly(1);

    assertThat(joins.leave("h3", group(1), FULL).with(PORT_GID, sa.gid("h2")).status())
        .isEqualTo(INVALID_REQUEST);
    assertThat(joins.leave("h1", group(1), FULL).with(PORT_GID, sa.gid("h3")).status())
        .as("from outside the partition")
        .isEqualTo(INVALID_REQUEST);
    joins.leave("h2", group(1), FULL).with(PORT_GID, sa.gid("h3")).only();
    assertThat(joins.members(group(1))).containsExactly(sa.gid("h2"));
  }

  @Test
  void onlyATrustedCallerLearnsWhoTheMembersAre() {
    joins.join("h2", BROADCAST, FULL).only();
    joins.join("h3", BROADCAST, SEND_ONLY).only();

    Struct untrusted = sa.ask(McMemberRecord.TYPE).with(MGID, BROADCAST).only();

    assertThat(Gid.read(PORT_GID.in(untrusted))).isEqualTo(Gid.ZERO);
    assertThat(JOIN_STATE.get(untrusted)).isZero();
    assertThat(sa.ask(McMemberRecord.TYPE).trusted().column(JOIN_STATE))
        .containsExactly(FULL, SEND_ONLY);
    assertThat(
            sa.ask(McMemberRecord.TYPE).trusted().with(PORT_GID, sa.gid("h3")).column(JOIN_STATE))
        .containsExactly(SEND_ONLY);
  }

  @Test
  void aMemberHasAPathToItsGroup() {
    joins.join("h2", BROADCAST, FULL).only();
    Function<String, Question> from =
        host ->
            sa.ask(PathRecord.TYPE)
                .with(PathRecord.DGID, BROADCAST)
                .with(PathRecord.SGID, sa.gid(host));

    Struct path = from.apply("h2").only();

    assertThat(
            Stream.of(PathRecord.DLID, PathRecord.P_KEY, PathRecord.MTU, PathRecord.RATE)
                .map(c -> c.get(path)))
        .containsExactly(0xC000, 0xFFFF, 4, 3);
    assertThat(from.apply("h3").records()).isEmpty();
    assertThat(from.apply("h2").with(PathRecord.SL, 1).records()).isEmpty();
  }
}
