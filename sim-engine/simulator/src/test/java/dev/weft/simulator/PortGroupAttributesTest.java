package dev.weft.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.DirectedRoute;
import dev.weft.management.mad.smp.Smp;
import java.util.Arrays;
import java.util.HexFormat;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The three attributes of adaptive routing, byte by byte as the manual gives them. */
class PortGroupAttributesTest {
  private static final DirectedRoute SWITCH = Lab.route(1);

  @AutoClose
  private final Lab lab = Lab.of("switches: {s: {ports: 9}}\nhosts: {a: {}}\nlinks: [a -- s:1]");

  @Test
  void aGroupKeepsOnlyThePortsThatTheSwitchHasAndGroupZeroStaysEmpty() {
    Struct ones = new Struct(Smp.DATA_BYTES);
    ones.fill(0xFF);
    lab.set(SWITCH, Attribute.PORT_GROUP_TABLE, 0, ones);
    assertThat(hex(Attribute.PORT_GROUP_TABLE, 0))
        .isEqualTo("00".repeat(32) + "fe03" + "00".repeat(30));
  }

  @Test
  void theInfoShowsHowFarTheTablesGoAndItsTopsAreReadOnly() {
    lab.set(SWITCH, Attribute.PORT_GROUP_TABLE, 2, bytes("06"));
    lab.set(SWITCH, Attribute.LID_GROUP_TABLE, 1, bytes("00000004"));
    lab.set(SWITCH, Attribute.PORT_GROUP_INFO, 0, bytes("8000000977777777"));
    assertThat(hex(Attribute.PORT_GROUP_INFO, 0))
        .startsWith("8000" + "0009" + "0005" + "0021" + "00");
    assertThat(hex(Attribute.LID_GROUP_TABLE, 1)).startsWith("0000000400");
  }

  @Test
  void blocksBeyondTheTablesAreRefusedAndSoIsAnAdapter() {
    assertThat(lab.tryGet(SWITCH, Attribute.LID_GROUP_TABLE, 1535).get(Smp.STATUS)).isZero();
    assertThat(lab.tryGet(SWITCH, Attribute.LID_GROUP_TABLE, 1536).get(Smp.STATUS))
        .isEqualTo(MadStatus.INVALID_VALUE);
    assertThat(lab.set(SWITCH, Attribute.PORT_GROUP_TABLE, 32_767, bytes("02")).get(Smp.STATUS))
        .isZero();
    for (int block : new int[] {32_768, -1}) {
      assertThat(lab.set(SWITCH, Attribute.PORT_GROUP_TABLE, block, bytes("02")).get(Smp.STATUS))
          .isEqualTo(MadStatus.INVALID_VALUE);
    }
    assertThat(lab.tryGet(DirectedRoute.LOCAL, Attribute.PORT_GROUP_INFO, 0).get(Smp.STATUS))
        .isEqualTo(MadStatus.UNSUPPORTED_ATTRIBUTE);
  }

  private String hex(Attribute attribute, int block) {
    return HexFormat.of().formatHex(lab.get(SWITCH, attribute, block).toByteArray());
  }

  private static Struct bytes(String hex) {
    Struct data = new Struct(Smp.DATA_BYTES);
    data.copyFrom(Arrays.copyOf(HexFormat.of().parseHex(hex), Smp.DATA_BYTES), 0);
    return data;
  }
}
