package dev.weft.management.sm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadClass;
import dev.weft.management.mad.MadPort;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.cc.CaCongestionSetting;
import dev.weft.management.mad.cc.Cc;
import dev.weft.management.mad.cc.CcAttribute;
import dev.weft.management.mad.cc.CongestionControlTable;
import dev.weft.management.mad.cc.CongestionKeyInfo;
import dev.weft.management.mad.cc.SwitchCongestionSetting;
import dev.weft.simulator.Lab;
import dev.weft.simulator.TamperedPort;
import dev.weft.simulator.host.mad.HostProcess;
import dev.weft.topology.PortFinder;
import dev.weft.topology.input.Location;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The manager's MADs for congestion control, and the agents that answer them. */
class CongestionSetupTest {
  private static final String CABLING =
      """
    switches: {s: {ports: 40, lid: 9}, t: {ports: 4, lid: 8, enhanced_port0: false}}
    hosts: {admin: {lid: 1}, a: {lid: 2}, b: {lid: 3, rate: 4xQDR}}
    links: ["admin -- s:1", "a -- s:35", "b -- t:1", "s:4 -- t:4"]
    """;

  private final Lab lab = Lab.of(CABLING);
  private final List<Mad> sent = new ArrayList<>();
  private final LidMemory memory = LidMemory.unsaved();
  private SweepResult last;

  @AfterEach
  void close() {
    lab.close();
  }

  @Test
  void unstatedItSendsNothingAndFalseTurnsItOff() {
    assertThat(sweep("congestion_control: true").problems()).isEmpty();
    sweep("");
    assertThat(sent).isEmpty();
    assertThat(Cc.readMask(SwitchCongestionSetting.victimMask(get(9, CcAttribute.SWITCH_SETTING))))
        .isEqualTo(BigInteger.TWO.setBit(35));
    assertThat(Stream.of(2, 3).map(lid -> entry(lid).get(CaCongestionSetting.TIMER)))
        .containsExactly(82, 512);
    sweep("congestion_control: true");
    assertThat(sent).isNotEmpty().allMatch(mad -> mad.get(Mad.METHOD) == Mad.GET);
    sweep("congestion_control: false");
    assertThat(get(8, CcAttribute.SWITCH_SETTING).get(SwitchCongestionSetting.THRESHOLD)).isZero();
    assertThat(entry(2).get(CaCongestionSetting.INCREASE)).isZero();
  }

  @Test
  void onlyWhatHasRebootedIsSetUpAgain() {
    SubnetManager manager = manager(mad -> true);
    assertThat(sweepAgain(manager)).containsExactly(1, 2, 3, 8, 9);
    assertThat(sweepAgain(manager)).isEmpty();
    reboot("a");
    assertThat(sweepAgain(manager)).containsExactly(2);
    assertThat(sent).filteredOn(mad -> mad.get(Mad.METHOD) == Mad.SET).hasSize(3);
    reboot("t");
    assertThat(sweepAgain(manager)).containsExactly(3, 8);
    assertThat(sent)
        .filteredOn(mad -> mad.get(Mad.METHOD) == Mad.SET)
        .map(Mad::remoteLid)
        .containsExactly(8);
  }

  @Test
  void aSilentDeviceIsAskedInTwoSweepsAndNamedInAll() {
    SubnetManager manager = manager(mad -> mad.remoteLid() != 3);
    sweepAgain(manager);
    assertThat(sweepAgain(manager)).containsExactly(3);
    assertThat(sweepAgain(manager)).isEmpty();
    assertThat(last.problems())
        .singleElement()
        .matches(problem -> problem.recheck().isEmpty())
        .asString()
        .contains("\"b ", "congestion control is not set up: the device does not answer");
  }

  @Test
  void aDeviceThatRefusesTheClassIsAskedOnce() {
    SubnetManager manager =
        manager(
            mad -> {
              if (mad.remoteLid() == 8) {
                mad.set(Mad.CLASS_VERSION, 1);
              }
              return true;
            });
    sweepAgain(manager);
    assertThat(sweepAgain(manager)).isEmpty();
    assertThat(last.problems()).singleElement().asString().endsWith("does not support it");
  }

  @Test
  void theKeyGuardsSetsAndWithItsBitGetsUntilTheLeaseEnds() {
    sweep("");
    Struct info =
        new Struct(Cc.DATA_BYTES)
            .set(CongestionKeyInfo.KEY, 0x5ec)
            .set(CongestionKeyInfo.IS_PROTECTED, 1)
            .set(CongestionKeyInfo.LEASE, 60);
    assertThat(ask(Mad.SET, 2, CcAttribute.KEY_INFO, 0, info)).isPresent();
    assertThat(sweep("congestion_control: true, cc_key: 0x5ec").problems()).isEmpty();
    assertThat(ask(Mad.GET, 2, CcAttribute.KEY_INFO, 0, info)).isEmpty();
    lab.pause(Duration.ofSeconds(59));
    assertThat(ask(Mad.GET, 2, CcAttribute.TIMESTAMP, 0, info)).isEmpty();
    lab.pause(Duration.ofSeconds(1));
    assertThat(ask(Mad.SET, 2, CcAttribute.KEY_INFO, 0, info)).isEmpty();
    Struct held = get(2, CcAttribute.KEY_INFO);
    assertThat(List.of(held.get(CongestionKeyInfo.KEY), held.get(CongestionKeyInfo.VIOLATIONS)))
        .containsExactly(0x5ec, 3);
    reboot("a");
    sweep("");
    assertThat(get(2, CcAttribute.KEY_INFO).get(CongestionKeyInfo.KEY)).isZero();
    assertThat(entry(2).get(CaCongestionSetting.INCREASE)).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "1, 2, SWITCH_SETTING, 0, 0, 0x0c",
    "2, 9, CA_SETTING, 0, 0, 0x0c",
    "1, 9, TABLE, 0, 0, 0x0c",
    "2, 2, TIMESTAMP, 0, 0, 0x0c",
    "2, 9, LOG, 0, 0, 0x0c",
    "3, 2, INFO, 0, 0, 0x08",
    "1, 2, TABLE, 2, 0, 0x1c",
    "2, 2, TABLE, 0, 128, 0x1c",
    "2, 2, TABLE, 1, 127, 0",
    "1, 9, SWITCH_PORT_SETTING, 1, 0, 0",
    "2, 9, SWITCH_PORT_SETTING, 2, 0, 0x1c"
  })
  void whatADeviceLacksIsRefused(
      int method, int lid, CcAttribute attribute, int modifier, int limit, int status) {
    sweep("");
    assertThat(
            ask(
                    method,
                    lid,
                    attribute,
                    modifier,
                    new Struct(Cc.DATA_BYTES).set(CongestionControlTable.LIMIT, limit))
                .orElseThrow()
                .get(Mad.STATUS))
        .isEqualTo(status);
  }

  private SweepResult sweep(String keys) {
    sent.clear();
    return lab.sweep(Lab.settings(keys), port -> watched(port, mad -> true));
  }

  private MadPort watched(MadPort port, Predicate<Mad> letsOut) {
    return TamperedPort.unadvertised(
        new TamperedPort(
            port,
            mad ->
                mad.get(Mad.CLASS) != MadClass.CONGESTION_CONTROL
                    || (sent.add(mad) && letsOut.test(mad)),
            mad -> true));
  }

  private SubnetManager manager(Predicate<Mad> letsOut) {
    return lab.simulation()
        .operate(
            (testbed, done) -> {
              HostProcess process = testbed.hostPort(lab.topology().origin()).probe();
              done.accept(
                  new SubnetManager(
                      watched(process.port(), letsOut),
                      process,
                      Lab.settings("congestion_control: true"),
                      testbed.observerAt(lab.topology().origin())));
            });
  }

  /** Returns the LIDs that were asked. */
  private List<Integer> sweepAgain(SubnetManager manager) {
    sent.clear();
    last = lab.simulation().operate((testbed, done) -> manager.sweep(memory, done));
    return sent.stream().map(Mad::remoteLid).distinct().sorted().toList();
  }

  private void reboot(String name) {
    int node = PortFinder.find(lab.topology(), name, Location.of("test")).node();
    for (boolean isOn : List.of(false, true)) {
      lab.simulation()
          .operate(
              (testbed, done) -> {
                testbed.setPower(node, isOn);
                done.accept(isOn);
              });
      lab.pause(Duration.ofSeconds(1));
    }
  }

  private Struct entry(int lid) {
    return CaCongestionSetting.entry(get(lid, CcAttribute.CA_SETTING), 0);
  }

  private Struct get(int lid, CcAttribute attribute) {
    Mad response = ask(Mad.GET, lid, attribute, 0, new Struct(Cc.DATA_BYTES)).orElseThrow();
    assertThat(response.get(Mad.STATUS)).isZero();
    return attribute.in(response);
  }

  private Optional<Mad> ask(int method, int lid, CcAttribute attribute, int modifier, Struct data) {
    Mad request = attribute.request(new Mad(), method, modifier, lid, 0);
    attribute.in(request).slice(0, Cc.DATA_BYTES).copyFrom(data);
    return lab.exchange(request);
  }
}
