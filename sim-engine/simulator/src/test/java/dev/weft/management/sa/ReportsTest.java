package dev.weft.management.sa;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadClass;
import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.sa.InformInfo;
import dev.weft.management.mad.sa.InformInfoRecord;
import dev.weft.management.mad.sa.Sa;
import dev.weft.management.mad.sa.SaStatus;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.Notice;
import dev.weft.management.mad.smp.PhysicalState;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.Smp;
import dev.weft.management.sm.SmSettings;
import dev.weft.simulator.Lab;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Subscriptions, and the Reports that h2 gets for them. */
class ReportsTest {
  private static final int ANY = 0xFFFF;

  @AutoClose
  private final AdministeredLab sa =
      AdministeredLab.serving(
              """
      switches:
        s: {ports: 4}
      hosts:
        h[1-3]: {}
      links:
        - h[1-3] -- s:[1-3]
      """)
          .on("h2");

  private final Joins joins = new Joins(sa);
  private final List<Struct> notices = new ArrayList<>();
  private int reportsToIgnore;

  @BeforeEach
  void listen() {
    sa.lab()
        .run(
            (port, clock, observer, done) -> {
              port.listen(
                  MadClass.SUBNET_ADMINISTRATION,
                  report -> {
                    assertThat(report.get(Mad.ATTRIBUTE)).isEqualTo(Attribute.NOTICE.id());
                    notices.add(Sa.data(report).copy());
                    if (reportsToIgnore-- <= 0) {
                      port.send(report.respond(MadStatus.OK), 0);
                    }
                  },
                  Sa.REPORT);
              done.accept(port);
            });
  }

  @Test
  void portsAndGroupsAreReportedAsTheyComeAndGo() {
    subscribe(ANY).with(InformInfo.PRODUCER, Notice.CLASS_MANAGER).only();
    joins.create("h3", Joins.group(1)).only();

    setPort3(PhysicalState.DISABLED);
    setPort3(PhysicalState.POLLING);

    assertThat(notices)
        .map(notice -> notice.get(Notice.TRAP_NUMBER) + " " + Gid.read(Notice.subjectGid(notice)))
        .containsExactly(
            "66 " + Joins.group(1),
            "65 " + sa.gid("h3"),
            "67 " + Joins.group(1),
            "64 " + sa.gid("h3"));
    assertThat(notices)
        .map(notice -> Gid.read(Notice.issuerGid(notice)))
        .containsOnly(sa.gid("h1"));
  }

  @Test
  void aDevicesTrapIsPassedOnToThoseWhoNamedItsIssuer() {
    subscribe(128).with(InformInfo.GID, sa.gid("s")).only();
    subscribe(128).with(InformInfo.FIRST_LID, sa.lid("s")).only();
    subscribe(128).with(InformInfo.FIRST_LID, sa.lid("h3")).only();
    subscribe(128).with(InformInfo.NOTICE_TYPE, 0).only();

    trap(128);

    assertThat(notices)
        .map(notice -> Gid.read(Notice.issuerGid(notice)))
        .containsExactly(sa.gid("s"), sa.gid("s"));
  }

  @Test
  void aReportIsRepeatedUntilItIsAnsweredButNotForEver() {
    subscribe(66).only();
    reportsToIgnore = 100;
    joins.create("h3", Joins.group(1)).only();
    assertThat(notices).hasSize(1 + SmSettings.DEFAULT_LIMITS.retries());

    notices.clear();
    reportsToIgnore = 1;
    joins.create("h3", Joins.group(2)).only();
    assertThat(notices).hasSize(2);
  }

  @Test
  void badKeysAreReportedOnlyToTheTrusted() {
    assertThat(subscribe(256).status()).isEqualTo(SaStatus.INVALID_REQUEST);
    subscribe(ANY).only();
    subscribe(256).trusted().only();

    trap(256);

    assertThat(notices).hasSize(1);
  }

  @Test
  void subscriptionsAreListedAndCanBeEnded() {
    Stream.of(66, 67, 67).forEach(trap -> subscribe(trap).only());
    assertThat(sa.ask(InformInfoRecord.TYPE).records())
        .map(record -> InformInfo.QUEUE_PAIR.get(InformInfoRecord.INFO.in(record)))
        .containsExactly(0, 0);
    Question for67 = sa.ask(InformInfoRecord.TYPE).trusted().header(Sa.COMPONENT_MASK, 1 << 10);
    InformInfo.TRAP_NUMBER.set(InformInfoRecord.INFO.in(Sa.data(for67.mad())), 67);
    assertThat(InformInfo.QUEUE_PAIR.get(InformInfoRecord.INFO.in(for67.only()))).isEqualTo(1);

    subscribe(66).with(InformInfo.SUBSCRIBE, 0).only();

    assertThat(subscribe(66).with(InformInfo.SUBSCRIBE, 0).status())
        .isEqualTo(SaStatus.INVALID_REQUEST);
    joins.create("h3", Joins.group(1)).only();
    assertThat(notices).isEmpty();
  }

  @Test
  void impossibleAndExcessiveSubscriptionsAreRefused() {
    assertThat(
            Stream.of(
                subscribe(64).with(InformInfo.SUBSCRIBE, 2),
                subscribe(64).with(InformInfo.GID, new Gid(1, 1)),
                subscribe(64).with(InformInfo.FIRST_LID, 0xC000)))
        .map(Question::status)
        .containsOnly(SaStatus.INVALID_REQUEST);

    List<Mad> answers =
        Question.exchange(
            sa.lab(),
            IntStream.rangeClosed(0, Subscriptions.MAX_PER_PORT)
                .mapToObj(trap -> subscribe(trap).mad())
                .toList());

    assertThat(answers)
        .map(answer -> answer.get(Mad.STATUS))
        .containsOnlyOnce(SaStatus.NO_RESOURCES)
        .endsWith(0, SaStatus.NO_RESOURCES);
  }

  private Question subscribe(int trap) {
    return sa.on("h2").subscribe(trap);
  }

  private void trap(int number) {
    Mad trap = Smp.request(new Mad(), Mad.TRAP, Attribute.NOTICE, 0, sa.smLid());
    Notice.Trap.LINK_STATE_CHANGED
        .write(trap.smpData(), 2, sa.lid("s"))
        .set(Notice.TRAP_NUMBER, number);
    sa.lab().on("s").exchange(trap);
  }

  private void setPort3(int physicalState) {
    sa.lab()
        .on("h1")
        .setPort(Lab.route(1), 3, info -> info.set(PortInfo.PHYSICAL_STATE, physicalState));
    sa.lab().pause(Duration.ofSeconds(15));
  }
}
