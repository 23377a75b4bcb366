package dev.weft.management.qos;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.ServiceAddress;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.perf.Counter;
import dev.weft.management.mad.perf.CounterDetail;
import dev.weft.management.mad.perf.Perf;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.Smp;
import dev.weft.management.mad.smp.TableBlocks;
import dev.weft.session.SimulatedSession;
import dev.weft.session.scenario.script.Rig;
import dev.weft.session.spec.FabricSpec;
import dev.weft.simulator.Lab;
import dev.weft.simulator.PlacedSm;
import dev.weft.simulator.fabric.device.PortCounters;
import dev.weft.simulator.fabric.link.DataPacket;
import dev.weft.topology.PortRef;
import dev.weft.topology.file.FabricFile;
import dev.weft.topology.input.Location;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.tree.Located;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the settings do to traffic, against arithmetic. */
class LaneSharesTest {
  /** a and b send to c and d, and meet on the link from s to t. */
  private static final String FABRIC =
      """
      switches: {s: {ports: 4}, t: {ports: 4}}
      hosts: {a: {}, b: {}, c: {}, d: {}}
      links: ["a,b -- s:[1-2]", "c,d -- t:[1-2]", "s:4 -- t:4"]
      """;

  /** What 4xHDR carries in half a millisecond. */
  private static final int LINK_BYTES = 12_500_000;

  /** A turn lasts while any weight is left. With their headers, packets are 65, 17 or 5 blocks. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      vlarb_low: '0:64,1:64'                                  | 4096 | 1  | 1
      vlarb_low: '0:64,1:192'                                 | 4096 | 1  | 3
      vlarb_low: '0:64,1:192'                                 | 1024 | 4  | 12
      vlarb_low: '0:64,1:192'                                 | 256  | 13 | 39
      vlarb_low: '0:255,1:1'                                  | 4096 | 4  | 1
      vlarb_low: '0:1,1:3'                                    | 4096 | 1  | 1
      vlarb_low: '0:10,1:25'                                  | 256  | 2  | 5
      vlarb_low: '0:64,1:64,0:64,1:0,0:130'                   | 4096 | 4  | 1
      vlarb_high: '0:128,1:64'                                | 4096 | 2  | 1
      vlarb_high: '1:64', vlarb_low: '0:255', high_limit: 0   | 4096 | 1  | 1
      vlarb_high: '1:64', vlarb_low: '0:255', high_limit: 4   | 4096 | 1  | 4
      vlarb_high: '1:64', vlarb_low: '0:255', high_limit: 2   | 1024 | 1  | 8
      vlarb_high: '1:64', vlarb_low: '0:255', high_limit: 255 | 4096 | 0  | 1
      """)
  void lanesShareALinkByThePacketsOfTheirTurns(String settings, int mtu, int first, int second) {
    int packets = LINK_BYTES / (mtu + DataPacket.BASE_BYTES);
    int ofFirst = packets * first / (first + second);
    int ofSecond = packets - ofFirst;
    int slack = packets / 200;

    Rig.passing(
        FABRIC
            + """
        qos: {sl2vl: [0, 1], %s}
        scenario:
          - {at: 1ms, traffic: {name: first, from: a, to: c, sl: 0, mtu: %2$d, size: 13MB}}
          - traffic: {name: second, from: b, to: d, sl: 1, mtu: %2$d, size: 13MB}
          - {at: 1.5ms, expect: {traffic: first, packets_delivered: ">= %3$d"}}
          - expect: {traffic: first, packets_delivered: "<= %4$d"}
          - expect: {traffic: second, packets_delivered: ">= %5$d"}
          - expect: {traffic: second, packets_delivered: "<= %6$d"}
          - {at: 5ms, expect: {traffic: all, completed: true, retransmissions: 0}}
        """
                .formatted(
                    settings,
                    mtu,
                    Math.max(0, ofFirst - slack),
                    ofFirst + slack,
                    ofSecond - slack,
                    ofSecond + slack));
  }

  /** c takes 2 Gb/s, so what is meant for it backs up over the shared link. */
  @ParameterizedTest
  @CsvSource({"1, > 195Gb/s", "0, < 2.1Gb/s"})
  void aStalledLaneHoldsUpOnlyItsOwnTraffic(int lane, String throughput) {
    Rig.passing(
        FABRIC.replace("c: {}", "c: {rate: 1xSDR}")
            + """
        qos: {sl2vl: [0, %d]}
        scenario:
          - {at: 0s, traffic: {name: slow, from: a, to: c, size: 2MB}}
          - {at: 1ms, traffic: {name: bystander, from: b, to: d, sl: 1, size: 30MB}}
          - {at: 5ms, expect: {traffic: bystander, throughput: "%s"}}
        """
                .formatted(lane, throughput));
  }

  @Test
  void aDroppedServiceLevelIsDiscardedAndCountedWhereItStarts() {
    Rig.passing(
        FABRIC
            + """
        qos: {sl2vl: [0, drop]}
        scenario:
          - {at: 0s, traffic: {name: banned, from: a, to: c, sl: 1, size: 1kB, retries: 2, ack_timeout: 8}}
          - traffic: {name: allowed, from: a, to: c, sl: 2}
          - {at: 1s, expect: {traffic: banned, flows_failed: 1, packets_delivered: 0}}
          - expect: {traffic: allowed, completed: true}
          - expect: {counter: PortXmitDiscards, port: a, value: 3}
          - expect: {counter: PortXmitDiscards, port: s, value: 0}
        """);
  }

  /**
   * A packet for c takes 16 µs to send, which is longer than a lifetime of 1 and less than one of
   * 3.
   */
  @ParameterizedTest
  @CsvSource({"1, > 0", "3, 0"})
  void aPacketThatOutlivesItsLifetimeIsDiscarded(int lifetime, String discards) {
    Rig.passing(
        FABRIC.replace("c: {}", "c: {rate: 1xSDR}")
            + """
        qos: {leaf_head_of_queue_lifetime: %d}
        scenario:
          - {at: 0s, traffic: {from: a, to: c, size: 100kB, retries: 0}}
          - {at: 1ms, expect: {counter: PortXmitDiscards, port: "t:1", value: "%s"}}
        """
                .formatted(lifetime, discards));
  }

  @Test
  void discardsAreCountedUnderTheirCauses() {
    FabricSpec spec =
        Rig.spec(
            FABRIC.replace("c: {}", "c: {rate: 1xSDR}")
                + """
        qos: {leaf_head_of_queue_lifetime: 1}
        scenario:
          - {at: 0s, traffic: {from: a, to: c, size: 100kB, retries: 0}}
        """);
    try (SimulatedSession session = Rig.boot(spec)) {
      session.play();
      PortRef toC =
          new PortSelector(spec.topology()).ports(new Located<>("t:1", Location.of("test"))).get(0);
      PortCounters counters = session.read(testbed -> testbed.port(toC).counters());
      assertThat(counters.get(CounterDetail.HOQ_LIFETIME))
          .isPositive()
          .isEqualTo(counters.get(Counter.TRANSMIT_DISCARDS));
      assertThat(counters.get(CounterDetail.INACTIVE)).isZero();
    }
  }

  /** SL 2 is dropped, and the test takes the weight from the lane of SL 1 at one switch port. */
  @ParameterizedTest
  @CsvSource({"0, true", "1, false", "2, false"})
  void aGeneralServiceMadTravelsOnTheLaneOfItsServiceLevel(int level, boolean isAnswered) {
    FabricFile file = Lab.file(FABRIC + "qos: {sl2vl: [0, 1, drop]}");
    try (Lab lab = Lab.of(file.topology())) {
      lab.serve(PlacedSm.in(file));
      Struct onlyLane0 = new Struct(Smp.DATA_BYTES).set(TableBlocks.ARBITRATION_WEIGHTS, 0, 64);
      lab.set(
          Lab.route(1),
          Attribute.VL_ARBITRATION_TABLE,
          (TableBlocks.LOW_PRIORITY_BLOCK << 16) | 4,
          onlyLane0);
      int lid = lab.get(Lab.route(1, 4, 1), Attribute.PORT_INFO, 0).get(PortInfo.LID);
      Mad request = Perf.request(new Mad(), Mad.GET, Perf.PORT_COUNTERS, lid, 1);
      request.service(new ServiceAddress(1, level, 0));

      assertThat(lab.exchange(request).isPresent()).isEqualTo(isAnswered);
    }
  }
}
