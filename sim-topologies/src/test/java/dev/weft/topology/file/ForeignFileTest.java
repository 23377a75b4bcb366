package dev.weft.topology.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.weft.testing.PlainFiles;
import dev.weft.topology.input.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In these tables, a tilde ends a line. */
class ForeignFileTest {
  private static final String FABRIC =
      """
      name: lab
      switches:
        leaf: {ports: 8, guid: 0x10}
      hosts:
        n[1-2]:
          rate: 4xEDR
      links:
        - n[1-2] -- leaf
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          `# The port: 0~guid 0x0~~# Sweeps~sweep_interval 10~`           | opensm.conf
          qos TRUE~qos_sl2vl 0,1,2                                       | opensm.conf
          Default=0x7fff, ipoib : ALL=full;~blue=0x8001 : 0x11, 0x21;    | after 'partitions:'
          blue=0x8001: ALL;                                              | after 'partitions:'
          qos-ulps~  default : 0~end-qos-ulps                            | QoS policy
          0x0002c90300a1b2c0 "core: 1"~0x0002c90300a1b2d0 "io1"          | --node-name-map
          0x0002c90300a1b2c1 0x0005 0x0005                               | --state
          src,dst,size~n1,n2,1MB                                         | --traffic
          n1;n2;64                                                       | --traffic
          -I- Stages: 2~-W- Warnings: 1                                  | of ibdiagnet
          `#StartDevice,StartPort,EndDevice,EndPort~a,Port 1,b,Port 2`   | NDT
          CA 'mlx5_0'~\tCA type: MT4123~\tPort 1:~\t\tRate: 200          | ibstat
          hca_id: mlx5_0~  transport: InfiniBand (0)                     | ibstat
          Ca\t: 0x0002c90300a1b2d0 ports 1 "io1 mlx5_0"                  | ibhosts
          Switch : 0x0002c90300a1b2c0 ports 40 "top" lid 1 lmc 0         | ibswitches
          `# Port counters~PortSelect:......1~CounterSelect:....0x0`     | perfquery
          SwitchName=s1 Nodes=n[1-2]~SwitchName=top Switches=s1          | Slurm
          ---~- topology: ib~  tree:~    switches: []                    | Slurm
          Mar 01 09:00:00 123 [A] 0x03 -> OpenSM: up~Mar 01 09:00:01 x   | a log
          ibwarn: [7] mad_rpc_open_port: can't open UMAD port            | a tool that failed
          bash: ibnetdiscover: command not found                         | a tool that failed
          [09:00:01] vendid=0x2c9~[09:00:01] devid=0x1                   | in front of each line
          Unicast lids [0x0-0xb] of switch Lid 1 guid 0xa0 (left):~0x01  | --tables
          Switch 0x00000000000000a0~LID    : Out Port(s)                 | multicast
          {~ "switches" : 2,~ "cas" : 4,~ "active_links" : 5~}           | JSON report
          {"name":"x","errors":0,"findings":[                            | JSON report
          [{"guid": "0x10"}]                                             | JSON, but
          graph "lab" {~  "a" -- "b";~}                                  | Graphviz
          <!DOCTYPE html>~<p>a: b: c                                     | HTML
          Dear all,~the plan: two leaves: one spine.~Thanks              | neither a fabric file
          Note: ask about the cables                                     | neither a fabric file
          Links between racks are optical.~See: the plan: page 2         | neither a fabric file
          """)
  void whatIsNoFabricIsNamed(String lines, String kind) {
    assertThatThrownBy(() -> parse(lines))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("f: ")
        .hasMessageContaining(kind)
        .hasMessageNotContaining("YAML");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          switches:~\tleaf: {ports: 8}                     | f:2: not valid YAML: YAML does not allow a tab
          switches~  leaf: {ports: 8}                      | f:2: not valid YAML
          swiches:~  leaf: {ports: 8                       | f:2: not valid YAML
          My lab~switches:~  leaf: {ports: 8}              | f:2: not valid YAML
          hosts: {h: }~sm:~  lmc 2~  priority: 1           | f:4: not valid YAML
          {"hosts": {"h": {}},~ "links": [}                | f:2: not valid YAML
          Switches: {leaf: {ports: 8}}                     | did you mean 'switches'?
          nodes: [a, b]                                    | unknown key 'nodes'
          """)
  void aFabricFileWithAMistakeGetsItsOwnError(String lines, String error) {
    assertThatThrownBy(() -> parse(lines)).hasMessageContaining(error);
  }

  @Property(seed = "1", tries = 1000)
  void noSlipMakesAFabricFileForeign(
      @ForAll @IntRange(max = 10_000) int place,
      @ForAll @IntRange(max = 2) int removed,
      @ForAll @StringLength(max = 1) @Chars({'[', '{', '"', ':', '=', ',', '\t', '\n', ' ', 'x'})
          String inserted) {
    int from = place % FABRIC.length();
    String edited = new StringBuilder(FABRIC).replace(from, from + removed, inserted).toString();

    InputException refusal = catchThrowableOfType(InputException.class, () -> parse(edited));

    assertThat(refusal == null ? "" : refusal.getMessage())
        .as(edited)
        .doesNotContain(FabricText.NEITHER)
        .doesNotContain(Arrays.stream(ForeignFile.values()).map(ForeignFile::explanation).toList());
  }

  @Test
  void anImportIsNamedLikewise(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("conf"), "sm_priority 3\n");
    Path file = Files.writeString(folder.resolve("site.yaml"), "import: conf");

    assertThatThrownBy(() -> PlainFiles.read(file, Fabrics.SECTIONS))
        .hasMessageContaining("conf: this seems to be opensm.conf");
  }

  private static void parse(String lines) {
    PlainFiles.parse(lines.replace('~', '\n'), "f", Fabrics.SECTIONS);
  }
}
