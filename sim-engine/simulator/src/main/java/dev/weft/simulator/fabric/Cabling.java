package dev.weft.simulator.fabric;

import dev.weft.management.mad.smp.PortState;
import dev.weft.simulator.fabric.device.Port;
import dev.weft.topology.Link;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The cables of a running fabric. One that is unplugged keeps its place until it is removed. */
public final class Cabling {
  private final Function<PortRef, Port> ports;

  private final Set<Link> unplugged = new HashSet<>();

  /** By node, and then by port. */
  private final @Nullable Link[][] byEnd;

  Cabling(Topology topology, Function<PortRef, Port> ports) {
    this.ports = ports;
    byEnd = new Link[topology.nodes().size()][];
    Arrays.setAll(byEnd, node -> new Link[topology.nodes().get(node).portCount() + 1]);
    for (Link link : topology.links()) {
      setAtEnds(link, link);
      Port.connect(ports.apply(link.a()), ports.apply(link.b()), link);
    }
  }

  /** Every cable, plugged in or not, in order of its lesser end. */
  public List<Link> links() {
    List<Link> links = new ArrayList<>();
    for (int node = 0; node < byEnd.length; node++) {
      for (int port = 0; port < byEnd[node].length; port++) {
        Link link = byEnd[node][port];
        if (link != null && link.a().node() == node && link.a().port() == port) {
          links.add(link);
        }
      }
    }
    return links;
  }

  public Optional<Link> at(PortRef port) {
    @Nullable Link[] ofNode = byEnd[port.node()];
    return port.port() < ofNode.length
        ? Optional.ofNullable(ofNode[port.port()])
        : Optional.empty();
  }

  /** The far end of a port's cable, if the link is up. */
  public Optional<PortRef> beyond(PortRef port) {
    return at(port)
        .filter(link -> ports.apply(port).state() != PortState.DOWN)
        .map(link -> link.otherEnd(port));
  }

  public boolean isPluggedIn(PortRef port) {
    return at(port).filter(link -> !unplugged.contains(link)).isPresent();
  }

  public void unplug(PortRef port) {
    at(port)
        .filter(unplugged::add)
        .ifPresent(
            link -> {
              ports.apply(link.a()).unplug();
              ports.apply(link.b()).unplug();
            });
  }

  public void plugIn(PortRef port) {
    at(port)
        .filter(unplugged::remove)
        .ifPresent(
            link -> {
              Port.connect(ports.apply(link.a()), ports.apply(link.b()), link);
              ports.apply(link.a()).poll();
            });
  }

  /** Lays a cable, in the place of any that its ports have. */
  public void add(Link link) {
    remove(link.a());
    remove(link.b());
    setAtEnds(link, link);
    unplugged.add(link);
    plugIn(link.a());
  }

  public void remove(PortRef port) {
    unplug(port);
    at(port)
        .ifPresent(
            link -> {
              unplugged.remove(link);
              setAtEnds(link, null);
            });
  }

  private void setAtEnds(Link ends, @Nullable Link cable) {
    byEnd[ends.a().node()][ends.a().port()] = cable;
    byEnd[ends.b().node()][ends.b().port()] = cable;
  }
}
