package dev.weft.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.discovery.SmpClient;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.SharedPort;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.Transactions;
import dev.weft.management.mad.perf.Counter;
import dev.weft.management.mad.perf.CounterDetail;
import dev.weft.management.mad.perf.Perf;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.DirectedRoute;
import dev.weft.management.mad.smp.NodeDescription;
import dev.weft.management.mad.smp.Notice;
import dev.weft.management.mad.smp.PhysicalState;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.PortState;
import dev.weft.management.mad.smp.Smp;
import dev.weft.management.mad.smp.TableBlocks;
import dev.weft.management.sm.SmSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class GeneralServicesTest {
  private static final int SWITCH_LID = 2;
  private static final int FAR_LID = 3;

  private final Lab lab =
      Lab.of(
          """
          switches: {s: {ports: 4}}
          hosts: {near: {}, far: {}}
          links: ["near,far -- s:[1-2]"]
          """);

  @AfterEach
  void close() {
    lab.close();
  }

  @Test
  void countersCountWordsAndPacketsUntilTheSelectedOnesAreCleared() {
    lab.sweep();
    Mad clear = Perf.request(new Mad(), Mad.SET, Perf.PORT_COUNTERS, SWITCH_LID, 2);
    Perf.data(clear).set(Perf.COUNTER_SELECT, 0x5000);
    long received = read(SWITCH_LID, 2, Counter.RECEIVE_PACKETS);
    lab.exchange(clear);

    lab.get(Lab.route(1, 2), Attribute.NODE_INFO, 0);

    assertThat(read(SWITCH_LID, 2, Counter.TRANSMIT_PACKETS)).isEqualTo(1);
    assertThat(read(SWITCH_LID, 2, Counter.TRANSMIT_WORDS)).isEqualTo(72);
    assertThat(read(SWITCH_LID, 2, Counter.RECEIVE_PACKETS))
        .isEqualTo(received + 1)
        .isGreaterThan(1);
  }

  @Test
  void narrowCountersStickWhereWideOnesGoOn() {
    lab.sweep();
    lab.<Boolean>run(
        (port, clock, observer, done) -> {
          for (int i = 0; i < 70_000; i++) {
            port.send(Perf.request(new Mad(), Mad.GET, Perf.PORT_COUNTERS, 99, 1), 0);
          }
          clock.schedule(100_000_000, () -> done.accept(true));
        });
    Mad narrow =
        lab.exchange(
                Perf.request(new Mad(), Mad.GET, Perf.PORT_COUNTERS, SWITCH_LID, Perf.ALL_PORTS))
            .orElseThrow();

    assertThat(read(SWITCH_LID, 1, Counter.SWITCH_RELAY_ERRORS)).isEqualTo(70_000);
    assertThat(Perf.data(narrow).get(Counter.SWITCH_RELAY_ERRORS.narrow().orElseThrow().field()))
        .isEqualTo(0xFFFF);
  }

  @Test
  void aLinkInInitCarriesSmpsButNoOtherMads() {
    lab.sweep();
    lab.setPort(Lab.route(1), 2, info -> info.set(PortInfo.STATE, PortState.DOWN.code()));

    assertThat(lab.exchange(Smp.request(new Mad(), Mad.GET, Attribute.NODE_INFO, 0, FAR_LID)))
        .isPresent();
    assertThat(lab.exchange(Perf.request(new Mad(), Mad.GET, Perf.PORT_COUNTERS, FAR_LID, 1)))
        .isEmpty();
    assertThat(read(SWITCH_LID, 2, Counter.TRANSMIT_DISCARDS)).isEqualTo(1);
    assertThat(read(SWITCH_LID, 2, CounterDetail.INACTIVE)).isEqualTo(1);
    assertThat(read(SWITCH_LID, 2, Counter.LINK_DOWNED)).isEqualTo(1);
  }

  @Test
  void aPortOutsideThePartitionCountsAViolationAndIsSilent() {
    lab.sweep();
    Struct table = new Struct(Smp.DATA_BYTES).set(TableBlocks.P_KEYS, 0, 0x8001);
    lab.set(Lab.route(1, 2), Attribute.P_KEY_TABLE, 0, table);

    assertThat(lab.exchange(Perf.request(new Mad(), Mad.GET, Perf.PORT_COUNTERS, FAR_LID, 1)))
        .isEmpty();
    assertThat(lab.get(Lab.route(1, 2), Attribute.PORT_INFO, 0).get(PortInfo.P_KEY_VIOLATIONS))
        .isEqualTo(1);
  }

  @Test
  void aGetThatNoProgramWantsIsRefused() {
    lab.sweep();
    Mad ping = Perf.request(new Mad(), Mad.GET, 0, FAR_LID, 0).set(Mad.CLASS, 0x32);

    assertThat(lab.exchange(ping).orElseThrow().get(Mad.STATUS))
        .isEqualTo(MadStatus.UNSUPPORTED_ATTRIBUTE);
  }

  @Test
  void aTrapIsRepeatedAtTheSubnetsTimeoutUntilItIsRepressed() {
    List<Long> timesMs = new ArrayList<>();
    lab.<Boolean>run(
        (port, clock, observer, done) -> {
          port.listen(
              Smp.LID_ROUTED,
              trap -> {
                assertThat(Notice.Trap.in(trap.smpData())).contains(Notice.Trap.LINK_STATE_CHANGED);
                assertThat(trap.smpData().get(Notice.SWITCH_LID)).isEqualTo(SWITCH_LID);
                timesMs.add(clock.nowNs() / 1_000_000);
                if (timesMs.size() == 3) {
                  port.send(trap.set(Mad.METHOD, Mad.TRAP_REPRESS), 0);
                }
              },
              Mad.TRAP);
          done.accept(true);
        });
    lab.sweep(SmSettings.DEFAULT, TamperedPort::unadvertised);
    lab.setPort(Lab.route(1), 2, info -> info.set(PortInfo.PHYSICAL_STATE, PhysicalState.DISABLED));
    lab.pause(Duration.ofSeconds(10));

    assertThat(timesMs).hasSize(3);
    assertThat(timesMs.get(1) - timesMs.get(0)).isBetween(1073L, 1074L);
  }

  @Test
  void usersOfASharedPortGetTheirOwnResponses() {
    List<String> answers =
        lab.run(
            (port, clock, observer, done) -> {
              SharedPort shared = new SharedPort(port);
              List<String> heard = new ArrayList<>();
              for (DirectedRoute route : List.of(Lab.route(1, 2), Lab.route(1))) {
                new SmpClient(new Transactions(shared.open(), clock, SmSettings.DEFAULT_LIMITS))
                    .get(
                        route,
                        Attribute.NODE_DESCRIPTION,
                        0,
                        data -> heard.add(route + " " + NodeDescription.read(data)),
                        failure -> {});
              }
              clock.schedule(1_000_000, () -> done.accept(heard));
            });

    assertThat(answers).containsExactlyInAnyOrder("0,1,2 far mlx5_0", "0,1 s");
  }

  @Test
  void errorsAreSplitByTheirCausesWhichAreClearedApart() {
    lab.sweep();
    misroute(1, 2);
    misroute(255, 3);
    assertThat(read(SWITCH_LID, 1, CounterDetail.LOOPING)).isEqualTo(2);
    assertThat(read(SWITCH_LID, 1, CounterDetail.DLID_MAPPING)).isEqualTo(3);
    assertThat(read(SWITCH_LID, 1, Counter.SWITCH_RELAY_ERRORS)).isEqualTo(5);
    Mad clear = Perf.request(new Mad(), Mad.SET, Perf.PORT_RCV_ERROR_DETAILS, SWITCH_LID, 1);
    Perf.data(clear).set(Perf.COUNTER_SELECT, 0x20);
    lab.exchange(clear);
    assertThat(read(SWITCH_LID, 1, CounterDetail.LOOPING)).isZero();
    assertThat(read(SWITCH_LID, 1, CounterDetail.DLID_MAPPING)).isEqualTo(3);
    assertThat(read(SWITCH_LID, 1, Counter.SWITCH_RELAY_ERRORS)).isEqualTo(5);
  }

  /** Sends MADs to the far host, which the switch has been told to send out by another port. */
  private void misroute(int port, int count) {
    Struct block = lab.get(Lab.route(1), Attribute.LINEAR_FORWARDING_TABLE, 0);
    lab.set(
        Lab.route(1),
        Attribute.LINEAR_FORWARDING_TABLE,
        0,
        block.set(TableBlocks.OUTPUT_PORTS, FAR_LID, port));
    for (int i = 0; i < count; i++) {
      assertThat(lab.exchange(Perf.request(new Mad(), Mad.GET, Perf.PORT_COUNTERS, FAR_LID, 1)))
          .isEmpty();
    }
  }

  private long read(int lid, int port, CounterDetail detail) {
    Mad request = Perf.request(new Mad(), Mad.GET, detail.attribute(), lid, port);
    return Perf.data(lab.exchange(request).orElseThrow()).getLong(detail.slot().field());
  }

  private long read(int lid, int port, Counter counter) {
    Mad request = Perf.request(new Mad(), Mad.GET, Perf.PORT_COUNTERS_EXTENDED, lid, port);
    return Perf.data(lab.exchange(request).orElseThrow()).getLong(counter.wide().field());
  }
}
