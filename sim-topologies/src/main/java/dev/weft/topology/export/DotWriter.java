package dev.weft.topology.export;

import dev.weft.topology.Link;
import dev.weft.topology.Node;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import dev.weft.topology.file.FabricFile;
import dev.weft.topology.text.Words;
import java.io.IOException;
import java.io.Writer;

/** Writes a fabric for Graphviz: a vertex for each node, and an edge for each cable. */
public final class DotWriter {
  private DotWriter() {}

  public static void write(FabricFile file, Writer out) throws IOException {
    Topology topology = file.topology();
    out.write("graph \"%s\" {\n  graph [overlap=false, ranksep=2];\n".formatted(text(file.name())));
    for (Node node : topology.nodes()) {
      out.write(
          "  \"%s\" [shape=%s, label=\"%s\"];\n"
              .formatted(text(node.name()), shape(node), label(node)));
    }
    SwitchLevels levels = new SwitchLevels(topology);
    for (Link link : topology.links()) {
      // dot puts an edge's first end above its second.
      PortRef upper = levels.of(link.b().node()) > levels.of(link.a().node()) ? link.b() : link.a();
      PortRef lower = link.otherEnd(upper);
      out.write(
          "  \"%s\" -- \"%s\" [taillabel=%d, headlabel=%d, tooltip=\"%s\"];\n"
              .formatted(
                  text(topology.node(upper).name()),
                  text(topology.node(lower).name()),
                  upper.port(),
                  lower.port(),
                  link.rateLabel()));
    }
    out.write("}\n");
  }

  private static String shape(Node node) {
    return switch (node.kind()) {
      case SWITCH -> "box";
      case CA -> "ellipse";
      case ROUTER -> "diamond";
    };
  }

  private static String label(Node node) {
    String description = node.description().strip();
    boolean saysMore = !description.isEmpty() && !description.equals(node.name().replace('/', ' '));
    return text(node.name()) + (saysMore ? "\\n" + text(description) : "");
  }

  /** Even between quotes, Graphviz gives a meaning to backslashes and to HTML's entities. */
  private static String text(String name) {
    return Words.printable(name).replace("\\", "\\\\").replace("\"", "\\\"").replace("&", "&amp;");
  }
}
