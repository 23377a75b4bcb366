package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.testing.FullTrees;
import dev.weft.topology.Link;
import dev.weft.topology.Mtu;
import dev.weft.topology.Node;
import dev.weft.topology.NodeKind;
import dev.weft.topology.PortRef;
import dev.weft.topology.Rate;
import dev.weft.topology.Topology;
import dev.weft.topology.TopologyBuilder;
import dev.weft.topology.capture.NetFileWriter;
import dev.weft.topology.input.Location;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole runs, with the tables that the switches end up holding judged by ibdmchk. */
class RoutesJudgedTest {
  @TempDir private Path folder;

  @ParameterizedTest
  @CsvSource({
    "fat-tree --radix 8 --levels 3, auto",
    "fat-tree --radix 8 --levels 3, ftree",
    "fat-tree --radix 8 --levels 3, updn",
    "fat-tree --radix 12 --levels 2 --oversubscription 2, auto",
    "rail, auto",
    "dragonfly, auto",
    "torus, auto",
    "torus --dims 7, updn"
  })
  void generatedFabricsAreCompleteAndFreeOfLoops(String design, String routing) {
    Weft.ok("run", generate(design), "--routing", routing, "--dump", folder);
    Ibdmchk.assertSound(folder);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6})
  void soAreDamagedTreesWithSmallSwitchesHungOn(int seed) throws IOException {
    Path file = folder.resolve("damaged.topo");
    try (Writer out = Files.newBufferedWriter(file)) {
      NetFileWriter.write(damagedTree(new Random(seed)), out);
    }
    assertThat(Weft.run("run", file, "--dump", folder).status()).isZero();
    Ibdmchk.assertSound(folder);
  }

  @Test
  void theJudgeDoesSeeTheLoopThatMinhopLeavesInARing() {
    Weft.ok("run", generate("torus --dims 7"), "--routing", "minhop", "--dump", folder);
    assertThat(Ibdmchk.check(folder)).contains("-E- credit loops in routing");
  }

  private Path generate(String design) {
    Path file = folder.resolve("fabric.yaml");
    Weft.ok(
        Stream.concat(Stream.of(("gen " + design).split(" ")), Stream.of("-o", file)).toArray());
    return file;
  }

  /** Loses a tenth of the links and a few switches. Small switches take some of the freed ports. */
  private static Topology damagedTree(Random random) {
    Topology tree = FullTrees.fatTree(8, 3).topology(Rate.DEFAULT, Mtu.DEFAULT);
    Location here = Location.of("test");
    TopologyBuilder builder = new TopologyBuilder(here);
    tree.nodes().forEach(node -> builder.add(node, here));
    List<Integer> lost = random.ints(4, 1, 80).boxed().toList();
    int hung = 0;
    int port = 4;
    for (Link link : tree.links()) {
      if (lost.contains(link.a().node()) || lost.contains(link.b().node())) {
        continue;
      }
      if (random.nextInt(10) > 0 || link.b().equals(tree.origin())) {
        builder.link(new Link(link.a(), link.b(), Rate.DEFAULT, Mtu.DEFAULT), here);
      } else if (random.nextBoolean()) {
        if (port == 4) {
          String name = "small" + hung;
          hung = builder.add(Node.plain(NodeKind.SWITCH, name, 4, Rate.DEFAULT), here);
          int host = builder.add(Node.plain(NodeKind.CA, name + "h/mlx5_0", 1, Rate.DEFAULT), here);
          builder.link(
              new Link(new PortRef(hung, 4), new PortRef(host, 1), Rate.DEFAULT, Mtu.DEFAULT),
              here);
          port = 1;
        }
        builder.link(
            new Link(link.a(), new PortRef(hung, port++), Rate.DEFAULT, Mtu.DEFAULT), here);
      }
    }
    return builder.build();
  }
}
