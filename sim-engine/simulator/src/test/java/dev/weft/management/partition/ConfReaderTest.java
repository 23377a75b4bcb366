package dev.weft.management.partition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.management.discovery.Subnet;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.sa.RateCodes;
import dev.weft.management.sa.PreconfiguredGroup;
import dev.weft.simulator.Lab;
import dev.weft.topology.Guids;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.yaml.YamlParser;
import dev.weft.topology.yaml.YamlPrinter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.From;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfReaderTest {
  private static final String SAMPLE =
      """
      # A comment; with: punctuation
      Default=0x7fff, ipoib, mtu=5, rate=7 :
        mgid=ff12:401b::707,sl=1  # an IP group
        mgid=ff12::1,Q_Key=0xDEADBEEF,rate=3,mtu=2,scope=5,scope=8
        ALL, ALL_SWITCHES=full
        SELF=full ;
      io = 0x80, defmember=full, indx0 : 0x11, 0x12=limi, 19 ; jobs : 0x11=both ;
      """;

  private final List<String> warnings = new ArrayList<>();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      a=0x8005 : 0x11=full, 18, 023=f                 | a=5: 11+ 12 13+
      5 : ALL_=full, A, ALL_S=b, ALL_R, S, NONE, ;    | =5: ALL_CAS+ ALL ALL_SWITCHES+ ALL_ROUTERS SELF
      a=5, def=full : 1, 2=limited, 3=both            | a=5: 1+ 2 3+
      a=5 :/ 1/ 2=full,/ 3 # 4;/ ;                    | a=5: 1 2+ 3
      a=1 : ; b : ; c=3 : ; d : ; b : 1; Default : 2; | a=1: / b=2: / c=3: / d=4: / b=2: 1 / Default=32767: 2
      """)
  void readsWhatOpenSmReads(String text, String expected) {
    assertThat(
            read(text.replace('/', '\n')).definitions().stream()
                .map(ConfReaderTest::outline)
                .collect(Collectors.joining(" / ")))
        .isEqualTo(expected);
    assertThat(warnings).isEmpty();
  }

  @Test
  void groupsTakeTheirPartitionsKeyAndFlags() {
    assertThat(read(SAMPLE).multicastGroups())
        .containsExactly(
            new PreconfiguredGroup(
                new Gid(0xFF12_401B_FFFF_0000L, 0xFFFF_FFFFL), 0xFFFF, 0x0B1B, 5, 7, 0, 0, 0),
            new PreconfiguredGroup(
                new Gid(0xFF12_401B_FFFF_0000L, 0x707), 0xFFFF, 0x0B1B, 5, 7, 1, 0, 0),
            new PreconfiguredGroup(new Gid(0xFF15L << 48, 1), 0xFFFF, 0xDEADBEEFL, 2, 3, 0, 0, 0),
            new PreconfiguredGroup(new Gid(0xFF18L << 48, 1), 0xFFFF, 0xDEADBEEFL, 2, 3, 0, 0, 0));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      a=5, ipoibb : 1                  | f:1: the unknown flag 'ipoibb' is ignored; did you mean 'ipoib'?
      a=5, defmember=full : 1=Full     | f:1: 'Full' is not full, limited or both, so it is taken for limited
      a=5 : mgid=fe80::1               | f:1: 'fe80::1' is not a multicast GID
      a=5 : mgid=ff12::1::2            | f:1: 'ff12::1::2' is not a multicast GID
      a=5, sl=16 : 1                   | f:1: sl is skipped: it needs a number from 0 to 15
      a=5, mtu : 1                     | f:1: mtu is skipped
      a=5, defmember : 1               | f:1: defmember is skipped
      a=5, mtu=5 rate=7 : 1            | f:1: mtu is taken for 5, from '5 rate=7'; is a comma missing?
      a=5 : mgid=ff12:401b::1,mtu=5    | f:1: this group is left out: an IP group must have the MTU
      a=5 : mgid=ff12:401b:8006::1     | f:1: this group is left out: the MGID of an IP group must hold 0000 or
      """)
  void warnsOfWhatOpenSmPassesOver(String text, String warning) {
    Partitions partitions = read(text);

    assertThat(warnings).singleElement().asString().startsWith(warning);
    assertThat(partitions.multicastGroups()).isEmpty();
    assertThat(partitions.definitions().get(0).grants()).noneMatch(MembershipGrant::isFull);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      "# nothing"               | f: the file defines no partition
      a=5/ : ALL;               | f:1: expected a partition with its colon on this line
      a=0x10000 : ALL;          | f:1: a P_Key must be a number from 0 to 0xffff, not '0x10000'
      a=5 : ALL/b=6 : ALL;      | is a ';' missing before it?
      a=5 :/ all=full;          | f:2: 'all' is neither a port's GUID
      a=5 : 0;                  | f:1: '0' is neither
      a=5, mtu=2048 : ALL;      | f:1: mtu is a code (4 for 2048), and must be a number from 1 to 5, not '2048'
      a=5, rate=100 : ALL;      | f:1: rate is a code (16 for 100)
      """)
  void refusesWithTheLineAndTheCause(String text, String message) {
    assertThatThrownBy(() -> read(text.replace('/', '\n')))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  @Property(seed = "1", tries = 2000)
  void anEditIsRefusedOrCanBeWrittenAsYaml(
      @ForAll @IntRange(max = 10_000) int place,
      @ForAll @IntRange(max = 6) int removed,
      @ForAll
          @StringLength(max = 3)
          @Chars({':', ';', ',', '=', '#', '\n', ' ', '0', '9', 'x', 'f', '-'})
          String inserted)
      throws IOException {
    int from = place % SAMPLE.length();
    Partitions partitions;
    try {
      partitions =
          read(new StringBuilder(SAMPLE).replace(from, from + removed, inserted).toString());
    } catch (InputException refusal) {
      assertThat(refusal).hasMessageMatching("f(:\\d+)?: .+");
      return;
    }
    assertThat(throughYaml(partitions).multicastGroups()).isEqualTo(partitions.multicastGroups());
  }

  @Property(seed = "1", tries = 200)
  void theYamlGivesEveryPortTheSameKeys(
      @ForAll @Size(min = 1, max = 4) List<@From("definitions") String> definitions)
      throws IOException {
    Partitions partitions = read(String.join("\n", definitions));
    PKeyAssignment direct = new PKeyAssignment(partitions, Swept.SUBNET, problem -> {});
    PKeyAssignment rewritten =
        new PKeyAssignment(throughYaml(partitions), Swept.SUBNET, problem -> {});

    assertThat(Swept.SUBNET.endPorts())
        .allSatisfy(port -> assertThat(rewritten.keysOf(port)).isEqualTo(direct.keysOf(port)));
  }

  @Provide
  Arbitrary<String> definitions() {
    List<String> ports =
        Stream.concat(
                Stream.of(PartitionMember.Keyword.values()).map(Enum::name),
                Swept.SUBNET.endPorts().stream().map(port -> Guids.format(port.guid())))
            .toList();
    Arbitrary<String> member =
        Combinators.combine(Arbitraries.of(ports), Arbitraries.of("", "=full", "=limited"))
            .as(String::concat);
    return Combinators.combine(
            Arbitraries.of("Default", "a", "b=2", "2"),
            Arbitraries.of("", ",indx0", ",defmember=full"),
            member.list().ofMaxSize(6))
        .as((title, flag, members) -> title + flag + " : " + String.join(", ", members) + ";");
  }

  @Test
  void theLastDefinitionGivesAPartitionItsServiceLevel() throws IOException {
    Partitions partitions =
        read("a=1, sl=3 : 1, ALL; b=2, sl=4, ipoib : ; b : 1; c=3 : ; c, sl=5 : ;");
    assertThat(throughYaml(partitions).serviceLevels())
        .isEqualTo(partitions.serviceLevels())
        .isEqualTo(Map.of(1, 3, 2, 0, 3, 5));
    assertThat(throughYaml(partitions).multicastGroups()).isEqualTo(partitions.multicastGroups());
  }

  @Test
  void everyRateSurvivesTheYaml() throws IOException {
    for (int code : RateCodes.fastestFirst().toArray()) {
      assertThat(throughYaml(read("1, ipoib, rate=" + code + " :")).multicastGroups().get(0).rate())
          .isEqualTo(code);
    }
  }

  private static final class Swept {
    static final Subnet SUBNET;

    static {
      try (Lab lab =
          Lab.of(
              "{switches: {s: {ports: 4}}, hosts: {a: {}, b: {}}, routers: {r: {ports: 1}}, links: ['a,b,r -- s:[1-3]']}")) {
        SUBNET = lab.sweep().subnet().orElseThrow();
      }
    }
  }

  private Partitions read(String text) {
    return ConfReader.read(text, "f", true, warnings::add);
  }

  private static Partitions throughYaml(Partitions partitions) throws IOException {
    StringBuilder yaml = new StringBuilder();
    YamlPrinter.print(PartitionSectionWriter.write(partitions, Location.of("f")), yaml);
    return PartitionSection.read(
        Map.of(PartitionSection.NAME, YamlParser.parse(yaml.toString(), "y")));
  }

  private static String outline(PartitionDefinition definition) {
    return definition.name()
        + "="
        + definition.number()
        + ":"
        + definition.grants().stream()
            .map(
                grant ->
                    " "
                        + grant.member().toString().replaceFirst("0x0+", "")
                        + (grant.isFull() ? "+" : ""))
            .collect(Collectors.joining());
  }
}
