package dev.weft.topology.capture;

import static dev.weft.topology.capture.CaptureDialectsTest.CAPTURE;
import static dev.weft.topology.capture.NetFiles.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.topology.EndPort;
import dev.weft.topology.Topology;
import dev.weft.topology.input.InputException;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DamagedCapturesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          8 2xNDR    | 8 2xNRD    | f:9: unknown rate '2xNRD'
          8 2xNDR    | 8 4x???    | f:9: unknown rate '4x???'
          8 2xNDR    | 8          | f:9: this line lacks the rate
          Switch\t129 | Switch 36 | f:10: there is no port 129 on "S-00000000000000a0"
          Switch\t129 | Switch 255 | f:8: a port count is 1 to 254, not 255
          Switch\t129 | Switch    | f:8: expected a port count
          Switch\t129 | Swtch 129 | f:8: unknown kind of node 'Swtch'; did you mean 'Switch'?
          "[2](b2)   | "[3](b2)   | f:9: there is no port 3 on "H-00000000000000b0"
          "[2](b2)   | "[1](b2)   | f:9: "S-00000000000000a0"[1] leads to "H-00000000000000b0"[1]
          "[2](b2)   | "[2](b7)   | f:9: the ends disagree: port "H-00000000000000b0"[2] has the GUID
          "[2](b2)   | "          | f:9: "S-00000000000000a0"[1] leads to "H-00000000000000b0"[1]
          a0"[1]     | a0"[2]     | f:9: the ends disagree
          [129]\t"R  | [1] "R     | f:10: port "S-00000000000000a0"[1] is cabled twice
          [129]\t"R  | 129] "R    | is a damaged node or port line
          [129]\t"R  | [12 9] "R  | f:10: expected ']'
          [129]\t"R  | [0] "R     | f:10: a port number is 1 to 254, not 0
          (b2) \t"S  | (bz) "S    | f:17: 'bz' is not a port GUID
          (c1)       | (b2)       | f:23: duplicate GUID 0x00000000000000b2
          rtguid=0xc0 | rtguid=0xb0 | f:23: duplicate GUID 0x00000000000000b0
          1 "R-00000000000000c0" | 1 "H-00000000000000b0" | f:23: duplicate GUID 0x00000000000000b0
          Ca\t2      | # Ca 2     | f:17: this port belongs to no node
          0x8f1      | 0x8g1      | f:4: expected a vendor ID
          lmc 2      | lmc 8      | f:17: an LMC is 0 to 7, not 8
          lid 8 lmc  | lid 99999999999999999999999 lmc | f:17: expected a LID
          node 000   | node 100   | f:2: node 0x10000000000000b0, where the capture was taken, is never
          """)
  void damageIsNamed(String sound, String damaged, String message) {
    assertThatThrownBy(() -> read(CAPTURE.replace(sound, damaged), new ArrayList<>()))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void peersOfAnExcerptBecomeStubs() {
    List<String> warnings = new ArrayList<>();
    Topology topology = read(CAPTURE.substring(0, CAPTURE.indexOf("vendid=0x2c9")), warnings);
    assertThat(NetFiles.links(topology)).isEqualTo(NetFiles.links(read(CAPTURE)));
    assertThat(topology.nodes().get(1).endPort(2)).isEqualTo(new EndPort(2, 0xb2, 8, 0));
    assertThat(topology.name(topology.origin())).isEqualTo("io1/mlx5_3:2");
    assertThat(warnings)
        .containsExactly(
            "f:9: \"H-00000000000000b0\" and 1 more are never defined, and become stubs; the file is an excerpt, or is cut off");
  }

  @Test
  void anExcerptMayLackTheNodeThatItWasTakenOn() {
    List<String> warnings = new ArrayList<>();
    Topology topology =
        read(
            CAPTURE.substring(0, CAPTURE.indexOf("vendid"))
                + CAPTURE.substring(CAPTURE.lastIndexOf("vendid")),
            warnings);
    assertThat(NetFiles.links(topology)).containsExactly("top:129 gate:1 1xXDR");
    assertThat(topology.nodes().get(0).endPort(0).lid()).isEqualTo(7);
    assertThat(warnings).singleElement().asString().contains("becomes a stub");
  }

  @Property(seed = "1", tries = 3000)
  void anEditIsRefusedOrLosesNoNodeAndNoCable(
      @ForAll @IntRange(max = 10_000) int place,
      @ForAll @IntRange(max = 6) int removed,
      @ForAll
          @StringLength(max = 3)
          @Chars({'[', ']', '(', ')', '"', '#', '@', '=', '\n', ' ', '0', 'x'})
          String inserted) {
    int from = place % CAPTURE.length();
    String edited = new StringBuilder(CAPTURE).replace(from, from + removed, inserted).toString();

    Topology topology;
    try {
      topology = read(edited, new ArrayList<>());
    } catch (InputException refusal) {
      assertThat(refusal).hasMessageMatching("f:\\d+: .+");
      return;
    }
    assertThat(topology.nodes()).hasSize(3);
    assertThat(topology.links()).hasSize(2);
  }
}
