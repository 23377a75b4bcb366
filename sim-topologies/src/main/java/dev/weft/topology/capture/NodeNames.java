package dev.weft.topology.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.topology.Guids;
import dev.weft.topology.Node;
import dev.weft.topology.NodeKind;
import dev.weft.topology.input.Location;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Derives readable names from descriptions. A name that could mean two things goes to neither, so
 * the order in which nodes are added does not matter.
 */
public final class NodeNames {
  private record Wish(NodeKind kind, long guid, String host, @Nullable String name) {}

  private final List<Wish> wishes = new ArrayList<>();
  private final Set<String> names = new HashSet<>();
  private final Map<String, NodeKind> hosts = new HashMap<>();
  private final Set<String> ambiguousHosts = new HashSet<>();

  /** How ibnetdiscover calls a node. */
  public static String id(NodeKind kind, long guid) {
    String prefix =
        switch (kind) {
          case SWITCH -> "S-";
          case CA -> "H-";
          case ROUTER -> "R-";
        };
    return prefix.concat(Guids.digits(guid));
  }

  /** Whether a node's name is more than its GUID. */
  public static boolean isNamed(Node node) {
    return !node.host().equals(id(node.kind(), node.guid()));
  }

  /** Whether a node of this kind can have this name. */
  static boolean isValid(NodeKind kind, String name) {
    int slash = name.indexOf('/');
    return kind == NodeKind.CA
        ? slash >= 0 && isWord(name.substring(0, slash)) && isWord(name.substring(slash + 1))
        : isWord(name);
  }

  /** The description, with hyphens for illegal characters if it would not yield a name. */
  static String usable(NodeKind kind, String description) {
    NodeNames alone = new NodeNames();
    alone.add(kind, 0, description);
    return alone.names.isEmpty()
        ? description.replaceAll("[^\\w.+-]+", "-").replaceAll("^-+|-+$", "")
        : description;
  }

  /** A node name map, or a comment written by hand, can exceed a NodeDescription. */
  static String fitted(String description, Location location, Consumer<String> warnings) {
    if (description.getBytes(UTF_8).length <= Node.MAX_DESCRIPTION_BYTES) {
      return description;
    }
    warnings.accept(location + ": the description is cut to the 64 bytes of a NodeDescription");
    CharBuffer text = CharBuffer.wrap(description);
    UTF_8.newEncoder().encode(text, ByteBuffer.allocate(Node.MAX_DESCRIPTION_BYTES), true);
    return description.substring(0, text.position());
  }

  public void add(NodeKind kind, long guid, String description) {
    String text = description.strip();
    int space = kind == NodeKind.CA ? text.indexOf(' ') : -1;
    String host = space < 0 ? withoutModel(text) : text.substring(0, space);
    String hca = space < 0 ? Node.DEFAULT_HCA : text.substring(space).strip();
    if (!isHost(host) || !isHca(hca)) {
      wishes.add(new Wish(kind, guid, host, null));
      return;
    }
    String name = kind == NodeKind.CA ? host + "/" + hca : host;
    wishes.add(new Wish(kind, guid, host, name));
    NodeKind namesake = hosts.putIfAbsent(host, kind);
    // Two of "ubuntu mlx5_0" are two machines, and "ubuntu mlx5_1" could be in either.
    if (!names.add(name) || (namesake != null && namesake != kind)) {
      ambiguousHosts.add(host);
    }
  }

  /** The name of a node by the order of {@link #add}, once all have been added. */
  public String get(int index) {
    Wish wish = wishes.get(index);
    if (wish.name() != null && !ambiguousHosts.contains(wish.host())) {
      return wish.name();
    }
    return byGuid(wish.kind(), wish.guid());
  }

  /** The name of a node that can have no other. */
  public static String byGuid(NodeKind kind, long guid) {
    return kind == NodeKind.CA ? id(kind, guid) + "/" + Node.DEFAULT_HCA : id(kind, guid);
  }

  /**
   * A managed switch says {@code MF0;name:model/U1}, and a chip in a director switch {@code
   * MF0;name:model/L01/U1}.
   */
  private static String withoutModel(String text) {
    int semicolon = text.indexOf(';');
    int colon = text.lastIndexOf(':');
    if (!text.startsWith("MF") || semicolon < 0 || colon < semicolon) {
      return text;
    }
    String name = text.substring(semicolon + 1, colon);
    int slash = text.indexOf('/', colon);
    String place = slash < 0 ? "" : text.substring(slash);
    return place.equals("/U1") ? name : name + place.replace('/', '-');
  }

  private static boolean isHost(String host) {
    return isWord(host)
        && Character.isLetterOrDigit(host.charAt(0))
        && !host.equals("localhost")
        && !NodeStanza.isGuidId(host);
  }

  /** Devices are numbered, which tells "node1 mlx5_0" from "Mellanox Technologies". */
  private static boolean isHca(String hca) {
    return isWord(hca) && Character.isDigit(hca.charAt(hca.length() - 1));
  }

  private static boolean isWord(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
      if (!letter && (c < '0' || c > '9') && "_.+-".indexOf(c) < 0) {
        return false;
      }
    }
    return !text.isEmpty();
  }
}
