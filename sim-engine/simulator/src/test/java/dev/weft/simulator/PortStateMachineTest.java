package dev.weft.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.DirectedRoute;
import dev.weft.management.mad.smp.LinkRates;
import dev.weft.management.mad.smp.PhysicalState;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.PortState;
import dev.weft.management.mad.smp.Smp;
import dev.weft.management.mad.smp.SwitchInfo;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class PortStateMachineTest {
  private static final DirectedRoute HOST = Lab.route();
  private static final DirectedRoute SWITCH = Lab.route(1);

  @AutoClose private final Lab lab = Lab.of(SmallFabrics.ONE_SWITCH);
  private static final DirectedRoute FAR_HOST = Lab.route(1, 8);

  @Test
  void trainingReachesInitAndOnlyWhereThereIsACable() {
    assertThat(states(SWITCH, 8)).containsExactly(2, PhysicalState.LINK_UP);
    assertThat(states(SWITCH, 9)).containsExactly(1, PhysicalState.POLLING);
    assertThat(switchInfo().get(SwitchInfo.PORT_STATE_CHANGE)).isOne();
  }

  @Test
  void aPortGoesActiveOnlyFromArmedAndWithItsPeerArmed() {
    assertThat(ask(SWITCH, 8, PortState.ACTIVE)).isEqualTo(MadStatus.INVALID_VALUE);
    assertThat(ask(SWITCH, 8, PortState.ARMED)).isZero();
    assertThat(ask(SWITCH, 8, PortState.ARMED)).isEqualTo(MadStatus.INVALID_VALUE);
    assertThat(ask(SWITCH, 8, PortState.ACTIVE)).isEqualTo(MadStatus.INVALID_VALUE);
    assertThat(ask(FAR_HOST, 1, PortState.ARMED)).isZero();
    assertThat(ask(SWITCH, 8, PortState.ACTIVE)).isZero();
    assertThat(ask(SWITCH, 8, PortState.INIT)).isEqualTo(MadStatus.INVALID_VALUE);
    assertThat(states(SWITCH, 8)).containsExactly(4, PhysicalState.LINK_UP);
    assertThat(ask(SWITCH, 9, PortState.ARMED))
        .as("a Down port")
        .isEqualTo(MadStatus.INVALID_VALUE);
  }

  static Stream<Arguments> illegalValues() {
    return Stream.of(
        Arguments.of(PortInfo.LID, 0),
        Arguments.of(PortInfo.LID, 0xC000),
        Arguments.of(PortInfo.SM_LID, 0),
        Arguments.of(PortInfo.NEIGHBOR_MTU, 0),
        Arguments.of(PortInfo.NEIGHBOR_MTU, 6),
        Arguments.of(PortInfo.OPERATIONAL_VLS, 5),
        Arguments.of(PortInfo.WIDTH_ENABLED, 8),
        Arguments.of(PortInfo.SPEED_ENABLED, 8),
        Arguments.of(PortInfo.SPEED_EXT_ENABLED, 8),
        Arguments.of(PortInfo.SPEED_EXT2_ENABLED, 1),
        Arguments.of(PortInfo.LINK_DOWN_DEFAULT, 3),
        Arguments.of(PortInfo.PHYSICAL_STATE, PhysicalState.POLLING),
        Arguments.of(PortInfo.STATE, 7));
  }

  @ParameterizedTest
  @MethodSource("illegalValues")
  void anIllegalSetIsRefusedAndChangesNothing(Field field, int value) {
    byte[] before = lab.get(HOST, Attribute.PORT_INFO, 1).toByteArray();
    int status =
        lab.setPort(
            HOST, 1, info -> info.set(PortInfo.STATE, PortState.ARMED.code()).set(field, value));
    assertThat(status).isEqualTo(MadStatus.INVALID_VALUE);
    assertThat(lab.get(HOST, Attribute.PORT_INFO, 1).toByteArray()).isEqualTo(before);
  }

  @Test
  void anAdaptersOtherPortCanBeReadButNotWritten() {
    assertThat(states(HOST, 2)).containsExactly(1, PhysicalState.POLLING);
    assertThat(lab.setPort(HOST, 2, info -> {})).isEqualTo(MadStatus.INVALID_VALUE);
    assertThat(lab.tryGet(HOST, Attribute.PORT_INFO, 3).get(Smp.STATUS))
        .isEqualTo(MadStatus.INVALID_VALUE);
  }

  @Test
  void downRetrainsBothEndsAndIsAnsweredOverTheLinkThatItDrops() {
    lab.sweep();
    assertThat(switchInfo().get(SwitchInfo.PORT_STATE_CHANGE)).isZero();

    assertThat(ask(FAR_HOST, 1, PortState.DOWN)).isZero();

    assertThat(states(SWITCH, 8)).containsExactly(2, PhysicalState.LINK_UP);
    assertThat(states(FAR_HOST, 1)).containsExactly(2, PhysicalState.LINK_UP);
    assertThat(switchInfo().get(SwitchInfo.PORT_STATE_CHANGE)).isOne();
    assertThat(ask(SWITCH, 8, PortState.ARMED)).isZero();
    assertThat(ask(SWITCH, 8, PortState.ACTIVE)).isEqualTo(MadStatus.INVALID_VALUE);
  }

  @Test
  void aDisabledPortStaysDownUntilItIsEnabled() {
    lab.sweep();
    lab.setPort(SWITCH, 8, info -> info.set(PortInfo.PHYSICAL_STATE, PhysicalState.DISABLED));

    assertThat(states(SWITCH, 8)).containsExactly(1, PhysicalState.DISABLED);
    assertThat(switchInfo().get(SwitchInfo.PORT_STATE_CHANGE)).as("its own Set").isZero();
    assertThat(lab.exchange(Smp.request(new Mad(), Mad.GET, Attribute.NODE_INFO, 0, FAR_HOST)))
        .isEmpty();

    lab.setPort(SWITCH, 8, info -> info.set(PortInfo.PHYSICAL_STATE, PhysicalState.POLLING));
    assertThat(states(FAR_HOST, 1)).containsExactly(2, PhysicalState.LINK_UP);
  }

  @Test
  void enabledWidthsAndSpeedsCountFromTheNextTraining() {
    lab.setPort(
        SWITCH, 8, info -> info.set(PortInfo.WIDTH_ENABLED, 1).set(PortInfo.SPEED_EXT_ENABLED, 3));
    assertThat(farHostRate()).isEqualTo("4xHDR");
    ask(SWITCH, 8, PortState.DOWN);
    assertThat(farHostRate()).isEqualTo("1xEDR");

    lab.setPort(SWITCH, 8, info -> info.set(PortInfo.SPEED_EXT_ENABLED, 30).set(PortInfo.STATE, 1));
    assertThat(farHostRate()).isEqualTo("1xQDR");

    lab.setPort(
        SWITCH,
        8,
        info ->
            info.set(PortInfo.WIDTH_ENABLED, 255)
                .set(PortInfo.SPEED_EXT_ENABLED, 31)
                .set(PortInfo.STATE, 1));
    assertThat(farHostRate()).isEqualTo("4xHDR");
  }

  @Test
  void endsWithNoWidthInCommonDoNotTrain() {
    lab.setPort(FAR_HOST, 1, info -> info.set(PortInfo.WIDTH_ENABLED, 2));
    lab.setPort(SWITCH, 8, info -> info.set(PortInfo.WIDTH_ENABLED, 1).set(PortInfo.STATE, 1));
    assertThat(states(SWITCH, 8)).containsExactly(1, PhysicalState.POLLING);
  }

  @Test
  void theSeedDecidesHowLongTrainingTakes() {
    assertThat(retrainingNs(1))
        .isEqualTo(retrainingNs(1))
        .isNotEqualTo(retrainingNs(2))
        .isBetween(10_000_000L, 21_000_000L);
  }

  private long retrainingNs(long seed) {
    Struct down =
        lab.get(SWITCH, Attribute.PORT_INFO, 8)
            .set(PortInfo.STATE, 1)
            .set(PortInfo.PHYSICAL_STATE, 0);
    try (Lab seeded = new Lab(lab.topology(), seed, 1)) {
      return seeded.run(
          (port, clock, observer, done) -> {
            long startNs = clock.nowNs();
            Mad request = Smp.request(new Mad(), Mad.SET, Attribute.PORT_INFO, 8, SWITCH);
            request.smpData().copyFrom(down);
            port.send(request, 1_000_000_000);
            port.onResponse(
                response -> {
                  if (PortState.of(response.smpData()) == PortState.INIT) {
                    done.accept(clock.nowNs() - startNs);
                  } else {
                    port.send(request.set(Mad.METHOD, Mad.GET), 1_000_000_000);
                  }
                });
          });
    }
  }

  private int ask(DirectedRoute route, int port, PortState state) {
    return lab.setPort(route, port, info -> info.set(PortInfo.STATE, state.code()));
  }

  private List<Integer> states(DirectedRoute route, int port) {
    Struct info = lab.get(route, Attribute.PORT_INFO, port);
    return List.of(info.get(PortInfo.STATE), info.get(PortInfo.PHYSICAL_STATE));
  }

  private Struct switchInfo() {
    return lab.get(SWITCH, Attribute.SWITCH_INFO, 0);
  }

  private String farHostRate() {
    Struct info = lab.get(FAR_HOST, Attribute.PORT_INFO, 1);
    return LinkRates.active(info, info).orElseThrow().toString();
  }
}
