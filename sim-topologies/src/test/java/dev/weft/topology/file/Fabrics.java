package dev.weft.topology.file;

import dev.weft.topology.Link;
import dev.weft.topology.Node;
import dev.weft.topology.Topology;
import dev.weft.topology.yaml.YamlParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads and writes fabric files in memory. */
final class Fabrics {
  static final Set<String> SECTIONS = Set.of("sm", "scenario");

  private Fabrics() {}

  static FabricFile read(String yaml) {
    return new YamlReader(YamlParser.parse(yaml, "f.yaml"), SECTIONS, new ArrayList<>())
        .read(
            "f",
            new ArrayList<>(),
            name -> {
              throw new AssertionError("unexpected import");
            });
  }

  static String write(Topology topology) {
    return write(new FabricFile("f", topology, Map.of(), List.of()));
  }

  static String write(FabricFile fabric) {
    StringBuilder text = new StringBuilder();
    try {
      YamlWriter.write(fabric, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  static Node node(FabricFile fabric, String name) {
    return fabric.topology().nodes().stream()
        .filter(node -> node.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  /** Each link as {@code leaf1:1 node1/mlx5_0:1 4xHDR 4096}. */
  static List<String> links(FabricFile fabric) {
    Topology topology = fabric.topology();
    List<String> lines = new ArrayList<>();
    for (Link link : topology.links()) {
      lines.add(
          "%s %s %s %s"
              .formatted(
                  topology.name(link.a()), topology.name(link.b()), link.rate(), link.mtu()));
    }
    return lines;
  }
}
