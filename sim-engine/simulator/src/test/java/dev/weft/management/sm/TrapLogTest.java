package dev.weft.management.sm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.Smp;
import dev.weft.simulator.Lab;
import dev.weft.simulator.PlacedSm;
import dev.weft.topology.file.FabricFile;
import java.util.HexFormat;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrapLogTest {
  /** The notices are laid out as in OpenSM's ib_types.h, and come from LID 2. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "81000002 0081 0002 0000 0000 0002 07 | trap 129 | : a link has too many errors, at port 7",
        "81000002 0082 0002 0000 0000 0002 03 | trap 130 | : a receive buffer has overrun too often, at port 3",
        "81000002 0083 0002 0000 0000 0002 01 | trap 131 | : flow control updates have stopped, at port 1",
        "84000002 0091 0002 0000 0000 0002 0000 0102030405060708 | trap 145 | : its system image GUID has changed to 0x0102030405060708",
        "81000002 0578 0002 | trap 1400 | LID 2",
        "010002c9 0081 0002 | a vendor's trap | LID 2"
      })
  void aTrapThatIsRepeatedIsLoggedOnce(String notice, String name, String ending) {
    FabricFile file =
        Lab.file("{switches: {s: {ports: 8}}, hosts: {h: {}}, links: [\"h -- s:1\"]}");
    try (Lab lab = Lab.of(file.topology())) {
      int smLid = lab.serve(PlacedSm.in(file)).get(0).subnet().orElseThrow().localPort().lid();
      Mad trap = Smp.request(new Mad(), Mad.TRAP, Attribute.NOTICE, 0, smLid);
      byte[] data = HexFormat.of().parseHex(notice.replace(" ", ""));
      System.arraycopy(data, 0, trap.bytes(), 64, data.length);

      lab.on("s").exchange(trap);
      lab.exchange(trap);

      assertThat(lab.timeline())
          .filteredOn(line -> line.contains(name + " from "))
          .singleElement()
          .asString()
          .endsWith(ending);
    }
  }
}
