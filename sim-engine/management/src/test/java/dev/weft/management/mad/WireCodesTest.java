package dev.weft.management.mad;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.Capability;
import dev.weft.management.mad.smp.LinkRates;
import dev.weft.management.mad.smp.NodeInfo;
import dev.weft.management.mad.smp.PhysicalState;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.PortState;
import dev.weft.management.mad.smp.Smp;
import dev.weft.topology.Mtu;
import dev.weft.topology.NodeKind;
import dev.weft.topology.Speed;
import dev.weft.topology.Width;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What the values in the fields mean, by libibmad's account. */
class WireCodesTest {
  private Libibmad libibmad;

  @BeforeEach
  void load() throws IOException {
    libibmad = new Libibmad();
  }

  @ParameterizedTest
  // The headers do not name ARInfo, or our own attributes.
  @EnumSource(
      mode = EnumSource.Mode.EXCLUDE,
      names = {"AR_INFO", "PORT_GROUP_INFO", "PORT_GROUP_TABLE", "LID_GROUP_TABLE"})
  void attributes(Attribute attribute) {
    String theirs =
        switch (attribute) {
          case NODE_DESCRIPTION -> "NODE_DESC";
          case P_KEY_TABLE -> "PKEY_TBL";
          case SL_TO_VL_TABLE -> "SLVL_TABLE";
          case VL_ARBITRATION_TABLE -> "VL_ARBITRATION";
          case LINEAR_FORWARDING_TABLE -> "LINEARFORWTBL";
          case MULTICAST_FORWARDING_TABLE -> "MULTICASTFORWTBL";
          case SM_INFO -> "SMINFO";
          default -> attribute.name();
        };
    assertThat(attribute.id())
        .isEqualTo(
            libibmad.constant(
                (attribute == Attribute.NOTICE ? "IB_SA_ATTR_" : "IB_ATTR_") + theirs));
  }

  @Test
  void classesMethodsAndStatuses() {
    assertThat(List.of("IB_SMI_CLASS", "IB_SMI_DIRECT_CLASS"))
        .map(libibmad::constant)
        .containsExactly(Smp.LID_ROUTED, Smp.DIRECTED);
    assertThat(List.of("IB_MAD_METHOD_GET", "IB_MAD_METHOD_SET"))
        .map(libibmad::constant)
        .containsExactly(Mad.GET, Mad.SET);
    assertThat(MadStatus.BUSY).isEqualTo(status("BUSY"));
    assertThat(MadStatus.BAD_VERSION).isEqualTo(status("BAD_BASE_VER_OR_CLASS"));
    assertThat(MadStatus.UNSUPPORTED_METHOD).isEqualTo(status("METHOD_NOT_SUPPORTED"));
    assertThat(MadStatus.UNSUPPORTED_ATTRIBUTE).isEqualTo(status("METHOD_ATTR_NOT_SUPPORTED"));
    assertThat(MadStatus.INVALID_VALUE).isEqualTo(status("INV_ATTR_VALUE"));
  }

  @ParameterizedTest
  @EnumSource
  void nodeTypes(NodeKind kind) {
    assertThat(NodeInfo.nodeType(kind)).isEqualTo(libibmad.constant("IB_NODE_" + kind.name()));
  }

  @Test
  void portStates() {
    assertThat(PortState.values())
        .extracting(state -> print(PortInfo.STATE, state.code()))
        .containsExactly("Down", "Initialize", "Armed", "Active");
    assertThat(print(PortInfo.PHYSICAL_STATE, PhysicalState.SLEEP)).isEqualTo("Sleep");
    assertThat(print(PortInfo.PHYSICAL_STATE, PhysicalState.POLLING)).isEqualTo("Polling");
    assertThat(print(PortInfo.PHYSICAL_STATE, PhysicalState.DISABLED)).isEqualTo("Disabled");
    assertThat(print(PortInfo.PHYSICAL_STATE, PhysicalState.LINK_UP)).isEqualTo("LinkUp");
  }

  @ParameterizedTest
  @EnumSource
  void mtus(Mtu mtu) {
    assertThat(print(PortInfo.MTU_CAP, PortInfo.mtuCode(mtu))).isEqualTo("" + mtu.bytes());
  }

  @ParameterizedTest
  @EnumSource
  void widths(Width width) {
    assertThat(print(PortInfo.WIDTH_ACTIVE, LinkRates.bit(width))).isEqualTo(width.lanes() + "X");
  }

  /** libibmad has no words for FDR10, and this release none for XDR. */
  @ParameterizedTest
  @CsvSource({
    "SDR, 2.5",
    "DDR, 5.0",
    "QDR, 10.0",
    "FDR, 14.0625",
    "EDR, 25.78125",
    "HDR, 53.125",
    "NDR, 106.25"
  })
  void speeds(Speed speed, String gigabitsPerLane) {
    boolean extended = LinkRates.field(speed) == LinkRates.SpeedField.EXT;
    Field field = extended ? PortInfo.SPEED_EXT_ACTIVE : PortInfo.SPEED_ACTIVE;
    assertThat(print(field, LinkRates.bit(speed))).isEqualTo(gigabitsPerLane + " Gbps");
  }

  @ParameterizedTest
  @CsvSource({
    "IS_SM, IsSM",
    "DEVICE_MANAGEMENT, IsDeviceManagementSupported",
    "CLIENT_REREGISTRATION, IsClientRegistrationSupported",
    "TRAPS, IsTrapSupported",
    "CAPABILITY_TRAP, IsCapabilityMaskNoticeSupported",
    "SL_MAPPING, IsSLMappingSupported",
    "SYSTEM_IMAGE_GUID, IsSystemImageGUIDsupported",
    "EXTENDED_SPEEDS, IsExtendedSpeedsSupported",
    "SECOND_MASK, IsCapabilityMask2Supported",
    "MULTICAST_TOP, IsMulticastFDBTopSupported",
    "WIDTH_2X, IsLinkWidth2xSupported",
    "HDR, IsLinkSpeedHDRSupported",
    "NDR, IsLinkSpeedNDRSupported"
  })
  void capabilities(Capability capability, String name) {
    Struct portInfo = new Struct(Smp.DATA_BYTES);
    capability.addTo(portInfo);

    assertThat(List.of(PortInfo.CAPABILITIES, PortInfo.CAPABILITIES_2))
        .flatMap(mask -> List.of(print(mask, portInfo.getLong(mask)).split("\\s+")))
        .contains(name);
  }

  private int status(String name) {
    return libibmad.constant("IB_MAD_STS_" + name);
  }

  private String print(Field field, long value) {
    String family = Declarations.FAMILIES.get(PortInfo.LAYOUT);
    return libibmad.print(libibmad.field(family, field.name()), value);
  }
}
