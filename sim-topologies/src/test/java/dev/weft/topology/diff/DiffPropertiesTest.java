package dev.weft.topology.diff;

import static org.assertj.core.api.Assertions.assertThat;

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
import dev.weft.topology.capture.NodeNames;
import dev.weft.topology.input.Location;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class DiffPropertiesTest {
  private static final Rate SLOW = new Rate(Width.X1, Speed.EDR);
  private static final Location HERE = Location.of("test");

  /**
   * A fabric that can be edited: six leaves with hosts and aggregation nodes, under three spines.
   */
  private static final class Site {
    final List<Node> nodes = new ArrayList<>();
    final List<Link> links = new ArrayList<>();

    Site(Random random) {
      for (int sw = 0; sw < 9; sw++) {
        nodes.add(Node.plain(NodeKind.SWITCH, "sw" + sw, 20, Rate.DEFAULT));
      }
      for (int leaf = 0; leaf < 6; leaf++) {
        for (int spine = 6; spine < 9; spine++) {
          cable(new PortRef(leaf, spine), new PortRef(spine, leaf + 1));
        }
        for (int port = 3 + random.nextInt(3); port > 0; port--) {
          nodes.add(Node.plain(NodeKind.CA, "n" + nodes.size() + "/mlx5_0", 1, Rate.DEFAULT));
          cable(new PortRef(leaf, port), new PortRef(nodes.size() - 1, 1));
        }
      }
    }

    void cable(PortRef a, PortRef b) {
      links.add(new Link(a, b, Rate.DEFAULT, Mtu.DEFAULT));
    }

    /** Puts real hardware in a node's place, which may be too dumb to know its name. */
    void install(int index, long guid, boolean isNamed) {
      Node old = nodes.get(index);
      String id = NodeNames.id(old.kind(), guid) + (old.isSwitch() ? "" : "/mlx5_0");
      nodes.set(index, node(old.kind(), isNamed ? old.name() : id, "a device", guid));
    }

    /** In any order, and with an aggregation node in each switch that is real. */
    Topology build(Random random) {
      List<Integer> order = new ArrayList<>(IntStream.range(0, nodes.size()).boxed().toList());
      Collections.shuffle(order, random);
      TopologyBuilder builder = new TopologyBuilder(HERE);
      order.forEach(index -> builder.add(nodes.get(index), HERE));
      UnaryOperator<PortRef> moved = port -> new PortRef(order.indexOf(port.node()), port.port());
      links.forEach(
          link ->
              builder.link(
                  new Link(moved.apply(link.a()), moved.apply(link.b()), link.rate(), link.mtu()),
                  HERE));
      for (Node node : nodes) {
        if (node.isSwitch() && GuidIdentity.hasGuid(node)) {
          long guid = node.guid() + 0x80;
          int engine =
              builder.add(
                  node(
                      NodeKind.CA,
                      NodeNames.id(NodeKind.CA, guid) + "/mlx5_0",
                      "Aggregation Node",
                      guid),
                  HERE);
          builder.link(
              new Link(
                  moved.apply(new PortRef(nodes.indexOf(node), 20)),
                  new PortRef(engine, 1),
                  Rate.DEFAULT,
                  Mtu.DEFAULT),
              HERE);
        }
      }
      return builder.build();
    }

    String name(PortRef port) {
      return nodes.get(port.node()).name() + ":" + port.port();
    }

    private static Node node(NodeKind kind, String name, String description, long guid) {
      int ports = kind == NodeKind.SWITCH ? 20 : 1;
      return new Node(
          kind,
          name,
          description,
          guid,
          guid,
          0,
          0,
          ports,
          false,
          Rate.DEFAULT,
          Mtu.DEFAULT,
          Node.plainEndPorts(kind, guid, ports),
          false);
    }
  }

  @Property(tries = 200, seed = "1")
  void aPlanMatchesTheHardwareBuiltFromItThoughNoSwitchKnowsItsName(@ForAll long seed) {
    Random random = new Random(seed);
    Site site = new Site(random);
    Topology plan = site.build(random);
    for (int node = 0; node < site.nodes.size(); node++) {
      site.install(node, (node + 1L) << 8, node >= 9);
    }
    Topology hardware = site.build(random);

    assertThat(Diff.between(plan, hardware).size()).isZero();
    assertThat(Diff.between(hardware, plan).size()).isZero();
  }

  @Property(tries = 300, seed = "2")
  void eachEditIsOneDifferenceAndSwappingTheSidesMirrorsIt(@ForAll long seed) {
    Random random = new Random(seed);
    Site site = new Site(random);
    IntStream.range(0, site.nodes.size())
        .forEach(node -> site.install(node, (node + 1L) << 8, random.nextBoolean()));
    Topology before = site.build(random);

    int replaced = random.nextInt(site.nodes.size());
    Node old = site.nodes.get(replaced);
    site.install(replaced, 0xABC00, NodeNames.isNamed(old));
    List<Link> edited = new ArrayList<>(site.links);
    edited.removeIf(link -> link.b().node() == replaced && !old.isSwitch());
    Collections.shuffle(edited, random);
    site.links.removeAll(edited.subList(0, 3));
    Link slowed = edited.get(1);
    site.links.add(new Link(slowed.a(), slowed.b(), SLOW, slowed.mtu()));
    PortRef stayed = edited.get(2).b();
    PortRef socket = new PortRef(random.nextInt(6), 10);
    site.cable(stayed, socket);
    site.cable(new PortRef(6, 11), new PortRef(7, 11));
    Topology after = site.build(random);

    Diff diff = Diff.between(before, after);
    Node fresh = site.nodes.get(replaced);
    assertThat(diff.nodes()).containsExactly(Difference.of(Change.REPLACED, old, fresh));
    assertThat(diff.cables())
        .extracting(Difference::change)
        .containsExactly(Change.ADDED, Change.REMOVED, Change.MOVED, Change.RATE);
    assertThat(diff.cables().get(2).latest())
        .isEqualTo(new Cable(site.name(stayed), site.name(socket), Optional.of(Rate.DEFAULT)));
    assertThat(diff.cables().get(3).latest().rate()).contains(SLOW);

    Diff mirror = Diff.between(after, before);
    assertThat(mirror.nodes()).containsExactly(Difference.of(Change.REPLACED, fresh, old));
    assertThat(mirror.cables().get(0).after()).isEqualTo(diff.cables().get(1).before());
    assertThat(mirror.cables().get(2).after()).isEqualTo(diff.cables().get(2).before());
  }
}
