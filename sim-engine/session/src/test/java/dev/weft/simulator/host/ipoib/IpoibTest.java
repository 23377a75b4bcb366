package dev.weft.simulator.host.ipoib;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.session.scenario.Verdict;
import dev.weft.session.scenario.script.Rig;
import dev.weft.simulator.host.ipoib.wire.Encapsulation;
import dev.weft.simulator.host.ipoib.wire.IpAddress;
import dev.weft.simulator.host.ipoib.wire.IpoibMessage;
import dev.weft.topology.input.InputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IpoibTest {
  private static final String CABLING =
      """
      switches: {"s[1-2]": {ports: 8}}
      hosts: {"h[1-4]": {}}
      links: ["h[1-2] -- s1:[1-2]", "h[3-4] -- s2:[1-2]", "s1:8 -- s2:8"]
      """;
  private static final String FABRIC =
      CABLING + "ipoib: {hosts: 'h[1-4]', address: 10.0.0.254/16}\n";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{at: 2s, reboot: h3}",
        "{at: 2s, restart_ipoib: 'h[2-3]'}",
        "{at: 2s, link_down: h3, for: 3s}",
        "{at: 2s, link_down: 's1:8', for: 3s}",
        "{at: 2s, reboot: s2}",
        "{at: 2s, reboot: h1}",
        "{at: 2s, reject_sets: {port: h3, attribute: PortInfo, count: 1}};{start_sm: h1}",
        "{at: 2s, stop_sm: h1};{start_sm: h4}",
        "{at: 2s, start_sm: {host: h1, lmc: 3}};{at: 3s, expect: {logged: 'up with LID 16'}}",
        "{at: 2s, mad_loss: {share: 30%}, for: 3s};{start_sm: h1}"
      })
  void pingsAndGroupsRecover(String steps) {
    Rig.passing(
        FABRIC
            + """
        scenario:
          - {at: boot, join_multicast: {hosts: "h2,h4", group: 239.0.0.1}}
          - {at: 1s, ping: {from: "h[1-4]", to: "h[1-4]", name: before}}
          - {within: 1ms, expect: {ping: before, answered: 12, rtt_max: "< 1ms"}}
          - %s
          - {at: 25s, ping: {from: "h[1-4]", to: "h[1-4]", name: after}}
          - multicast: {from: h3, group: 239.0.0.1, count: 3, interval: 10ms}
          - {at: 25.1s, expect: {ping: after, answered: 12}}
          - expect: {interface: "h2,h4", group: 239.0.0.1, received: 3}
          - expect: {interface: "h[1-4]", up: true, miscredited: 0}
          - expect: {record: MCMemberRecord, where: {PortGID: h3}, count: 2}
          - expect: {invariants: all}
        """
                .formatted(steps.replace(";", "\n  - ")));
  }

  @Test
  void aPeerWhoseAnnouncementsWereMissedIsFoundWhenItsEntryAges() {
    Rig.passing(
        FABRIC
            + """
        scenario:
          - {at: 1s, ping: {from: h2, to: h3}}
          - {at: 2s, link_down: h2, for: 5s}
          - {at: 3s, restart_ipoib: h3}
          - {at: 10s, ping: {from: h2, to: h3, count: 30}}
          - {at: 30s, expect: {ping: h3, answered: 0}}
          - {at: 40s, expect: {ping: h3, answered: ">= 7"}}
        """);
  }

  @Test
  void childInterfacesKeepToTheirPartitions() {
    Rig.passing(
        CABLING
            + """
        partitions:
          - {pkey: 0x7fff, full: all, ipoib: true}
          - {pkey: 0x10, full: h1, limited: "h[2-3]", ipoib: true, mtu: 4096}
        ipoib:
          - {hosts: "h[1-4]", address: 10.0.0.1/24}
          - {hosts: "h[1-4]", address: "10.16.0.[11-14]/24", pkey: 0x8010}
        scenario:
          - {at: 1s, ping: {name: full, from: "h[2-3]", to: 10.16.0.11, size: 4064}}
          - ping: {name: limited, from: h2, to: 10.16.0.13}
          - ping: {name: outsider, from: h4, to: 10.16.0.11}
          - ping: {name: fits, from: h2, to: h3, size: 2016}
          - ping: {name: large, from: h2, to: h3, size: 2017}
          - {at: 6s, expect: {ping: full, answered: 2}}
          - expect: {ping: fits, answered: 1}
          - expect: {ping: limited, lost: 1}
          - expect: {logged: "10.16.0.12 gets no answer to ARP for 10.16.0.13"}
          - expect: {interface: 10.16.0.14, up: false}
          - expect: {logged: "10.16.0.14 cannot join the broadcast group of partition 0x0010", count: 1}
          - expect: {logged: "ping outsider: 0 of 1 answered; 10.16.0.14 was down"}
          - expect: {logged: "ping large: 0 of 1 answered; a packet of 2045 bytes exceeds the MTU of 2044"}
        """);
  }

  @Test
  void aSenderDoesNotReceiveUntilItJoinsAndAGroupEndsWithItsLastMember() {
    Rig.passing(
        FABRIC
            + """
        scenario:
          - {at: 1s, join_multicast: {hosts: h2, group: 239.0.0.1, send_only: true}}
          - {join_multicast: {hosts: h3, group: 239.0.0.1}, for: 2s}
          - {at: 2s, multicast: {from: h4, group: 239.0.0.1, count: 3, interval: 0.7s}}
          - {at: 2.5s, expect: {record: MCMemberRecord, where: {MLID: 0xc001, PortGID: h4}, count: 1}}
          - {at: 3s, join_multicast: {hosts: h2, group: 239.0.0.1}}
          - {at: 4s, expect: {interface: h3, group: 239.0.0.1, received: 2}}
          - expect: {interface: h2, group: 239.0.0.1, received: 1}
          - leave_multicast: {hosts: "h[1-4]", group: 239.0.0.1}
          - {at: 5s, expect: {record: MCMemberRecord, where: {MLID: 0xc001}, count: 0}}
        """);
  }

  @Test
  void groupsShareLidsUpToTheLimitAndWithinAPartition() {
    Rig.passing(
        CABLING
            + """
        sm: {groups_per_mlid: 2}
        partitions: [{pkey: 1, full: all, ipoib: true}, {pkey: 2, full: all, ipoib: true}]
        ipoib:
          - {hosts: "h[1-4]", address: 10.1.0.1/24, pkey: 1}
          - {hosts: h1, address: 10.2.0.1/24, pkey: 2}
        scenario:
          - {at: 1s, join_multicast: {hosts: h2, group: 239.0.0.1}, for: 4s}
          - {at: 2s, join_multicast: {hosts: 10.2.0.1, group: 239.0.0.1}}
          - {at: 3s, join_multicast: {hosts: h3, group: 239.0.0.2}}
          - {at: 4s, join_multicast: {hosts: h4, group: 239.0.0.3}}
          - {at: 4.5s, expect: {record: MCMemberRecord, where: {MLID: 0xc002, PortGID: "h3"}}}
          - expect: {record: MCMemberRecord, where: {MLID: 0xc003, PortGID: h1}}
          - expect: {record: MCMemberRecord, where: {MLID: 0xc004, PortGID: h4}}
          - {at: 4.6s, multicast: {from: h1, group: 239.0.0.2}}
          - {at: 6s, multicast: {from: h1, group: 239.0.0.2}}
          - {at: 7s, join_multicast: {hosts: h2, group: 239.0.0.4}}
          - {at: 8s, expect: {record: MCMemberRecord, where: {MLID: 0xc002, PortGID: h2}}}
          - expect: {interface: h3, group: 239.0.0.2, received: 2}
        """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      ping: h3, lost: 0                           | lost is 2
      ping: h3, lost: 2                           | lost is 1
      ping: h3, answered: 0                       | answered is 1
      interface: h4, miscredited: 0               | no IP packet has been received
      interface: h4, peer: h3, credited: 0        | no IP packet has been received, and no peer has sent one
      interface: h4, group: 239.0.0.1, received: 0 | no datagram to 239.0.0.1 has crossed the fabric
      """)
  void nothingHoldsBeforeAPacketCouldDisproveIt(String keys, String actual) {
    Rig rig =
        Rig.play(
            FABRIC
                + """
        scenario:
          - {at: 1s, ping: {from: h1, to: h3, count: 2}}
          - multicast: {from: h1, group: 239.0.0.1}
          - expect: {%s}
        """
                    .formatted(keys));

    assertThat(rig.ending().failures()).extracting(Verdict::actual).containsExactly(actual);
  }

  @Test
  void anAnswerCountsWithinASpanButNotAfterTheLook() {
    Rig rig =
        Rig.play(
            FABRIC
                + """
        scenario:
          - {at: 1s, ping: {from: h1, to: h3, name: warm}}
          - {at: 2s, link_down: "s1:8", for: 1.5s}
          - ping: {from: h1, to: h3, count: 5}
          - {at: 2.5s, expect: {ping: h3, answered: 0}}
          - {throughout: 3s, expect: {ping: h3, answered: 0}}
        """);

    assertThat(rig.ending().verdicts()).extracting(Verdict::passed).containsExactly(false, true);
    assertThat(rig.ending().failures().get(0).expected()).endsWith("throughout 3s");
  }

  @Test
  void aLostRequestCountsWithItsWaitUnlessLossIsExpected() {
    Rig rig =
        Rig.play(
            FABRIC
                + """
        scenario:
          - {at: 1s, ping: {from: h1, to: h3, count: 2}}
          - {at: 1.5s, link_down: h3}
          - {at: 2.5s, expect: {ping: h3, lost: 1, rtt_max: "< 1ms"}}
          - {at: 9s, expect: {ping: h3, rtt_max: "< 1ms"}}
        """);

    assertThat(rig.ending().failures())
        .extracting(Verdict::actual)
        .containsExactly("a request has had no answer for 4 s");
  }

  @Test
  void expectationsSayWhatTheyFound() {
    Rig rig =
        Rig.play(
            FABRIC
                + """
        scenario:
          - {at: 1s, ping: {from: h1, to: h2}}
          - {at: 2s, expect: {ping: h2, answered: 2}}
          - expect: {ping: h2, rtt_max: "< 1us"}
          - expect: {interface: h3, up: false}
          - expect: {interface: h2, peer: "h1,h3", credited: 1}
        """);

    assertThat(rig.ending().failures())
        .extracting(Verdict::actual)
        .satisfiesExactly(
            text -> assertThat(text).isEqualTo("answered is 1"),
                text -> assertThat(text).startsWith("rtt_max is "),
            text -> assertThat(text).isEqualTo("at 10.0.1.0, the interface is up"),
                text -> assertThat(text).isEqualTo("at 10.0.0.255, credited is 0 for 10.0.1.0"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      {hosts: h1, address: 10.0.0.1}                    | is not an address with a prefix length
      {hosts: h1, address: 10.0.0.256/24}               | is not an IPv4 address
      {hosts: h1, address: 10.0.0.010/24}               | is not an IPv4 address
      {hosts: h1, address: 239.0.0.1/24}                | not an address for a host
      {hosts: "h[1-4]", address: 10.0.0.253/24}         | h3/mlx5_0:1 would get 10.0.0.255/24
      {hosts: "h[1-4]", address: "10.0.0.[1-3]/24"}     | there are 3 addresses for 4 ports
      {hosts: s1, address: 10.0.0.1/24}                 | s1 is a switch
      {hosts: h1, address: 10.0.0.1/24, pkey: 0x8000}   | is no partition
      [{hosts: h1, address: 10.0.0.1/24}, {hosts: h2, address: 10.0.0.1/24}] | which h1/mlx5_0:1 has
      [{hosts: h1, address: 10.0.0.1/24}, {hosts: h1, address: 10.1.0.1/24}] | already has an interface in partition 0x7fff
      """)
  void aBadSectionIsRefused(String section, String cause) {
    assertThatThrownBy(() -> Rig.play(CABLING + "ipoib: " + section))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(":4: ")
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      ping: {from: h1, to: 10.1.0.1}                        | is not a host on the subnet of 10.0.0.254/16
      ping: {from: h1, to: h1}                              | a ping to oneself
      ping: {from: 10.0.0.7, to: h1}                        | no interface has the address 10.0.0.7
      ping: {from: "h[1-4]", to: "h[1-4]", count: 65535}    | limit of 1,000,000 packets
      at: boot, ping: {from: h1, to: h2}                    | nothing can be sent at boot
      multicast: {from: h1, group: 10.0.0.1}                | is not a multicast address
      expect: {ping: h2, lost: 0}                           | no ping named 'h2'
      expect: {interface: h2}                               | nothing is expected
      expect: {interface: h2, received: 1}                  | needs 'group'
      """)
  void aBadStepIsRefused(String step, String cause) {
    assertThatThrownBy(() -> Rig.play(FABRIC + "scenario: {" + step + "}"))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(":5: ")
        .hasMessageContaining(cause);
  }

  /** No step sends what Linux does here, so the test hands the packets to an interface. */
  @Test
  void aFragmentedEchoIsAnsweredAndOneToAGroupIsNot() {
    IpAddress from = IpAddress.parse("10.0.0.254").orElseThrow();
    IpAddress to = IpAddress.parse("10.0.0.255").orElseThrow();
    IpAddress group = IpAddress.parse("239.0.0.1").orElseThrow();
    Rig rig =
        Rig.play(
            FABRIC
                + """
        scenario:
          - {at: boot, join_multicast: {hosts: h2, group: 239.0.0.1}}
          - {at: 5s, expect: {interface: h2, peer: h1, credited: 2}}
          - expect: {interface: h1, peer: h2, credited: 1}
        """,
            testbed ->
                testbed.after(
                    2_000_000_000L,
                    () -> {
                      IpInterface sender = testbed.ipoib().at(from).orElseThrow();
                      Encapsulation.fragment(
                              new IpoibMessage.Echo(
                                  false, from, to, 1, 1, Encapsulation.pattern(65_507)),
                              1,
                              2044)
                          .forEach(sender::send);
                      sender.send(
                          new IpoibMessage.Echo(
                              false, from, group, 1, 2, Encapsulation.pattern(56)));
                    }));
    assertThat(rig.ending().failures()).isEmpty();
    assertThat(rig.ending().verdicts()).hasSize(2);
  }
}
