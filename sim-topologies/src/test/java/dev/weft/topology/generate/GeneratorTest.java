package dev.weft.topology.generate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;

import dev.weft.testing.FullTrees;
import dev.weft.topology.FarEnds;
import dev.weft.topology.Link;
import dev.weft.topology.Mtu;
import dev.weft.topology.Node;
import dev.weft.topology.NodeKind;
import dev.weft.topology.Rate;
import dev.weft.topology.Topology;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.tree.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GeneratorTest {
  private static final Location HERE = Location.of("gen");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          FAT_TREE  | ''                                 | 54 |  648
          RAIL      | ''                                 | 48 | 1024
          DRAGONFLY | ''                                 | 36 |   72
          TORUS     | ''                                 | 64 |   64
          FAT_TREE  | oversubscription=2                 | 48 |  864
          FAT_TREE  | oversubscription=24:12             | 48 |  864
          FAT_TREE  | radix=40 oversubscription=1.5      | 56 |  960
          FAT_TREE  | radix=254 levels=3 hosts=1         | 255 |   1
          RAIL      | hosts=128 oversubscription=2       | 40 | 1024
          RAIL      | hosts=4 rails=2 radix=8            |  3 |    8
          DRAGONFLY | groups=1 hosts_per_switch=3        |  4 |   12
          TORUS     | dims=5                             |  5 |    5
          TORUS     | dims=2X3 hosts_per_switch=2        |  6 |   12
          """)
  void sizes(Generator generator, String parameters, int switches, int adapters) {
    Topology topology = generate(generator, parameters);

    assertThat(topology.count(NodeKind.SWITCH)).isEqualTo(switches);
    assertThat(topology.count(NodeKind.CA)).isEqualTo(adapters);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          FAT_TREE  | radix=58 levels=3           | 4,205 switches and 48,778 adapters need more
          FAT_TREE  | radix=254 levels=3          | 49,151 LIDs
          FAT_TREE  | radix=256                   | 254
          FAT_TREE  | radix=4 hosts=9             | 2 levels of radix 4 hold 1 to 8 hosts, not 9
          FAT_TREE  | radix=4 oversubscription=5  | 5:1 needs a radix of 6 or more
          FAT_TREE  | oversubscription=2:0        | not a ratio
          FAT_TREE  | radics=4                    | did you mean 'radix'?
          RAIL      | radix=8                     | need 256 leaves, but 3 levels of radix 8 hold 32
          RAIL      | hosts=8000                  | 49,151 LIDs
          DRAGONFLY | groups=10                   | 1 to 9 groups, not 10
          DRAGONFLY | switches_per_group=254      | would need 257 ports
          DRAGONFLY | switches_per_group=200      | 49,151 LIDs
          TORUS     | dims=32768x32768x32768x32768x16 | 49,151 LIDs
          TORUS     | dims=4x0                    | the size of a dimension is 1 to
          TORUS     | dims=4x                     | not sizes such as 4x4x4
          TORUS     | hosts_per_switch=249        | would need 255 ports
          """)
  void refusals(Generator generator, String parameters, String cause) {
    assertThatThrownBy(() -> generate(generator, parameters))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("gen: ")
        .hasMessageContaining(cause);
  }

  @Test
  void constructorsDoNotOverflow() {
    int most = Integer.MAX_VALUE;
    assertThatIllegalArgumentException().isThrownBy(() -> FullTrees.fatTree(most, 3));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> FullTrees.fatTree(8, 2, new Oversubscription(most, most - 1)));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new RailTree(most, 8, 64, Oversubscription.NONE));
    assertThatIllegalArgumentException().isThrownBy(() -> new Dragonfly(2, most, most, most));
  }

  @Test
  void rateAndMtuOverrideTheDefaults() {
    Topology topology = generate(Generator.TORUS, "dims=3 rate=1xsdr mtu=2048");

    assertThat(topology.links()).map(Link::rate).containsOnly(Rate.SLOWEST);
    assertThat(topology.nodes()).map(Node::rate).containsOnly(Rate.SLOWEST);
    assertThat(topology.nodes()).map(Node::mtu).containsOnly(Mtu.BYTES_2048);
    assertThat(generate(Generator.TORUS, "dims=3"))
        .isEqualTo(new Torus(List.of(3), 1).topology(Rate.DEFAULT, Mtu.DEFAULT));
  }

  @Property(seed = "1", tries = 400)
  void oversubscriptionAddsNoSwitchAndIsBuiltOrTheDifferenceSaid(
      @ForAll boolean isRail,
      @ForAll @IntRange(min = 8, max = 24) int radix,
      @ForAll @IntRange(min = 1, max = 3) int up,
      @ForAll @IntRange(min = 1, max = 2) int excess,
      @ForAll @IntRange(min = 1, max = 3) int size,
      @ForAll @IntRange(max = 1000) int pick) {
    Generator generator = isRail ? Generator.RAIL : Generator.FAT_TREE;
    String even =
        "radix=%d hosts=%d %s"
            .formatted(
                radix,
                1 + pick % (radix * (radix / 2)),
                isRail ? "rails=" + size : "levels=" + Math.max(2, size));
    List<String> warnings = new ArrayList<>();
    Topology tree =
        generate(generator, even + " oversubscription=" + (up + excess) + ":" + up, warnings::add);

    assertThat(tree.count(NodeKind.SWITCH))
        .isLessThanOrEqualTo(generate(generator, even).count(NodeKind.SWITCH));
    List<Node> atFirstLeaf = new FarEnds(tree).ofNode(0).map(tree::node).toList();
    long uplinks = atFirstLeaf.stream().filter(Node::isSwitch).count();
    long hosts = atFirstLeaf.size() - uplinks;
    if (hosts * up == uplinks * (up + excess)) {
      assertThat(warnings).isEmpty();
    } else {
      assertThat(warnings).singleElement().asString().contains("has " + hosts + ":" + uplinks);
    }
  }

  private static Topology generate(Generator generator, String parameters) {
    return generate(generator, parameters, warning -> fail(warning));
  }

  private static Topology generate(Generator generator, String parameters, Consumer<String> warn) {
    List<Tree.Entry> entries = new ArrayList<>();
    for (String parameter : parameters.split(" ", -1)) {
      String[] pair = parameter.split("=", -1);
      if (pair.length == 2) {
        entries.add(new Tree.Entry(pair[0], new Tree.Scalar(pair[1], HERE), HERE));
      }
    }
    return generator.generate(new Tree.Mapping(entries, HERE), Rate.DEFAULT, Mtu.DEFAULT, warn);
  }
}
