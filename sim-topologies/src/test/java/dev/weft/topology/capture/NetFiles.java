package dev.weft.topology.capture;

import static org.assertj.core.api.Assertions.fail;

import dev.weft.topology.Guids;
import dev.weft.topology.Link;
import dev.weft.topology.Node;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import dev.weft.topology.input.Location;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Shorthand for the tests of this package. */
final class NetFiles {
  private NetFiles() {}

  /** Reads a file that must give no warning. */
  static Topology read(String text) {
    return NetFileReader.read(text, Location.of("f"), warning -> fail(warning), file -> {});
  }

  static Topology read(String text, List<String> warnings) {
    return NetFileReader.read(text, Location.of("f"), warnings::add, file -> {});
  }

  static String write(Topology topology) {
    StringBuilder text = new StringBuilder();
    try {
      NetFileWriter.write(topology, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  static List<String> names(Topology topology) {
    return topology.nodes().stream().map(Node::name).toList();
  }

  static List<String> links(Topology topology) {
    return topology.links().stream()
        .map(link -> topology.name(link.a()) + " " + topology.name(link.b()) + " " + link.rate())
        .toList();
  }

  /** The cables in terms that do not depend on names, or on the order of nodes. */
  static Set<Set<String>> cablesByGuid(Topology topology) {
    Set<Set<String>> cables = new HashSet<>();
    for (Link link : topology.links()) {
      cables.add(Set.of(end(topology, link.a()), end(topology, link.b()), link.rate().toString()));
    }
    return cables;
  }

  private static String end(Topology topology, PortRef port) {
    return Guids.format(topology.node(port).guid()) + ":" + port.port();
  }
}
