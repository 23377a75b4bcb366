package dev.weft.topology.file;

import dev.weft.topology.EndPort;
import dev.weft.topology.Link;
import dev.weft.topology.Mtu;
import dev.weft.topology.Node;
import dev.weft.topology.NodeKind;
import dev.weft.topology.PortRef;
import dev.weft.topology.Rate;
import dev.weft.topology.Speed;
import dev.weft.topology.Topology;
import dev.weft.topology.TopologyBuilder;
import dev.weft.topology.Width;
import dev.weft.topology.input.Location;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;

/** A random fabric, regular enough to be written with ranges and awkward enough to break them. */
final class OddFabric {
  private static final Location HERE = Location.of("random");
  private static final String[] STEMS = {
    "n", "n0", "-", "--", "a--b", "null", "0x", "1e", "+.", "...", "9".repeat(19), "w".repeat(200)
  };
  private static final String[] WORDS = {
    "",
    " ",
    "\n",
    "\r",
    "\t",
    "\0",
    "'",
    "\"",
    "\\",
    ": ",
    " #",
    "[",
    "{",
    ",",
    "*a",
    "&a",
    "!",
    "- ",
    "<<",
    "~",
    "%",
    "|",
    "?",
    "\u0085",
    "\u2028",
    "\uFEFF",
    "\uFFFD",
    "\u00fc",
    "\ud83d\ude00",
    "x"
  };

  private final Random random;
  private final int oddness;
  private final Set<String> taken = new HashSet<>();
  private final TopologyBuilder builder = new TopologyBuilder(HERE);
  private final List<PortRef> ports = new ArrayList<>();

  OddFabric(Random random) {
    this.random = random;
    this.oddness = random.nextInt(4) * random.nextInt(12);
  }

  Topology build() {
    for (int groups = 1 + random.nextInt(5); groups > 0; groups--) {
      addGroup(pick(NodeKind.values()), pick(STEMS), 1 + random.nextInt(4));
    }
    if (random.nextBoolean()) {
      Collections.shuffle(ports, random);
    }
    int half = ports.size() / 2;
    for (int i = 0; i < half; i++) {
      if (!odd()) {
        builder.link(new Link(ports.get(i), ports.get(half + i), rate(), mtu(), odd()), HERE);
      }
    }
    PortRef origin = ports.get(random.nextInt(ports.size()));
    if (random.nextBoolean()) {
      builder.origin(
          builder.node(origin.node()).isSwitch() ? new PortRef(origin.node(), 0) : origin);
    }
    return builder.build();
  }

  private void addGroup(NodeKind kind, String stem, int portCount) {
    int first = random.nextInt(11);
    int hcas = kind == NodeKind.CA ? 1 + random.nextInt(3) : 1;
    int last = first + random.nextInt(5);
    for (int number = first; number <= last; number++) {
      String host = odd() ? stem : stem + (odd() ? "0" : "") + number;
      for (int hca = 0; hca < hcas; hca++) {
        String suffix = "/" + (odd() ? pick(STEMS) : "mlx5_" + hca);
        add(kind, kind == NodeKind.CA ? host + suffix : host, portCount);
      }
    }
  }

  private void add(NodeKind kind, String name, int portCount) {
    if (!taken.add(name)) {
      return;
    }
    Node plain = Node.plain(kind, name, portCount, Rate.DEFAULT);
    long guid = odd() ? random.nextLong() : plain.guid();
    List<EndPort> endPorts = new ArrayList<>();
    for (EndPort port : Node.plainEndPorts(kind, guid, portCount)) {
      endPorts.add(
          new EndPort(
              port.number(),
              odd() ? random.nextLong() : port.guid(),
              odd() ? random.nextInt(3) * 0x7FFF : 0,
              odd() ? random.nextInt(3) : 0));
    }
    Node node =
        new Node(
            kind,
            name,
            odd() ? pick(WORDS) + pick(WORDS) + pick(WORDS) : plain.description(),
            guid,
            odd() ? random.nextInt(2) : guid,
            odd() ? random.nextInt(1 << 24) : plain.vendorId(),
            odd() ? random.nextInt(1 << 16) : plain.deviceId(),
            portCount,
            plain.isSwitch() && !odd(),
            rate(),
            mtu(),
            endPorts.stream().map(port -> port.withGuidAssumed(odd())).toList(),
            odd());
    int index = builder.add(node, HERE);
    for (int port = 1; port <= portCount; port++) {
      ports.add(new PortRef(index, port));
    }
  }

  private Rate rate() {
    return odd() ? new Rate(pick(Width.values()), pick(Speed.values())) : Rate.DEFAULT;
  }

  private Mtu mtu() {
    return odd() ? pick(Mtu.values()) : Mtu.DEFAULT;
  }

  private boolean odd() {
    return random.nextInt(40) < oddness;
  }

  private <T> T pick(T[] choices) {
    return choices[random.nextInt(choices.length)];
  }
}
