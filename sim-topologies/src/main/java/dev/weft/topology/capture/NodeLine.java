package dev.weft.topology.capture;

import dev.weft.topology.Node;
import dev.weft.topology.NodeKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads {@code Switch 36 "id" # "description" enhanced port 0 lid 4 lmc 0} and its kin. */
final class NodeLine {
  static final List<String> KEYWORDS = List.of("Switch", "Ca", "Hca", "Rt");

  private static final List<String> AFTER_DESCRIPTION =
      List.of(" enhanced port ", " base port ", " lid ", " lmc ");

  private NodeLine() {}

  static @Nullable NodeKind kind(String keyword) {
    return switch (keyword) {
      case "Switch" -> NodeKind.SWITCH;
      case "Ca", "Hca" -> NodeKind.CA;
      case "Rt", "Router" -> NodeKind.ROUTER;
      default -> null;
    };
  }

  /** Whether a port count and a name follow. A log may have lost the tab before them. */
  static boolean hasCountAndName(LineCursor in) {
    return in.atDigit() && in.find('"') != LineCursor.NOT_FOUND;
  }

  /** Whether a keyword only began a word, as in the prompt of a host called Switch2 or Switch-2. */
  static boolean isHostName(LineCursor in) {
    int after = in.position();
    return in.hasMore() && in.position() == after && in.find('"') == LineCursor.NOT_FOUND;
  }

  /** Reads from just after the keyword. */
  static NodeStanza read(
      LineCursor in, NodeKind kind, NetFileModules modules, IgnoredWords ignored) {
    int portCount = in.number("a port count", 1, Node.MAX_PORTS);
    String id = in.quoted("the node's name");
    if (id.isEmpty()) {
      throw in.error("the node has an empty name");
    }
    NodeStanza node = new NodeStanza(kind, modules.qualify(id), portCount, in.location());
    ignored.skipToComment(in);
    if (in.take('#')) {
      comment(in, node);
    }
    return node;
  }

  private static void comment(LineCursor in, NodeStanza node) {
    // ibsim lets a description run to the end of the line, but no tool writes one so.
    if (in.take('"') && (node.discovered || in.find('"') != LineCursor.NOT_FOUND)) {
      node.description = in.upTo(in.findLast('"'), "a closing quote");
    } else {
      bareDescription(in, node);
    }
    while (node.isSwitch() && in.hasMore()) {
      if (in.take("enhanced")) {
        node.enhancedPort0 = true;
      } else if (in.take("lid")) {
        node.lid = PortLine.lid(in);
      } else if (in.take("lmc")) {
        node.lmc = PortLine.lmc(in);
      } else {
        in.token();
      }
    }
  }

  /** Early releases of ibnetdiscover put no quotes around a description. */
  private static void bareDescription(LineCursor in, NodeStanza node) {
    String comment = " " + in.rest();
    int end = comment.length();
    for (String field : AFTER_DESCRIPTION) {
      int found = comment.indexOf(field);
      end = found < 0 ? end : Math.min(end, found);
    }
    if (end > 1) {
      node.description = comment.substring(1, end).strip();
      in.moveTo(in.position() + end - 1);
    }
  }
}
