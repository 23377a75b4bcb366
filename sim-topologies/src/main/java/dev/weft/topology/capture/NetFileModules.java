package dev.weft.topology.capture;

import dev.weft.topology.input.Spelling;
import java.util.HashMap;
import java.util.Map;

/**
 * ibsim's way to use one file many times: {@code module="a"} turns the name {@code x} into {@code
 * a#x}, and {@code @[3] "up"} lets later lines reach that port as {@code "a@up"}.
 */
final class NetFileModules {
  private record Port(String id, int number) {}

  private final Map<String, Port> aliases = new HashMap<>();

  /** A switch is the peer on dozens of lines, which can all keep the same string. */
  private final Map<String, String> ids = new HashMap<>();

  private String current = "";

  void enter(String module) {
    current = module;
  }

  String qualify(String id) {
    String full = current.isEmpty() || id.contains("#") ? id : current + "#" + id;
    String shared = ids.putIfAbsent(full, full);
    return shared == null ? full : shared;
  }

  /** Takes the quoted text of a line that began with '@' for an alias of its port. */
  void define(NodeStanza node, PortLine line, LineCursor in) {
    String alias = current + "@" + line.peerId;
    if (aliases.putIfAbsent(alias, new Port(node.id, line.number)) != null) {
      throw in.error("the alias \"" + alias + "\" is defined twice");
    }
    line.peerId = PortLine.NO_PEER;
  }

  /** Turns the peer that a line names into the full name of a node. */
  void resolve(PortLine line, LineCursor in) {
    int at = line.peerId.indexOf('@');
    if (at < 0) {
      line.peerId = qualify(line.peerId);
      return;
    }
    String alias = at == 0 ? current + line.peerId : line.peerId;
    Port port = aliases.get(alias);
    if (port == null) {
      throw in.error(
          "no alias \"" + alias + "\" is defined above" + Spelling.hint(alias, aliases.keySet()));
    }
    line.peerId = port.id();
    line.peerPort = port.number();
  }
}
