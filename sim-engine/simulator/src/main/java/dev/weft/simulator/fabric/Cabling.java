package dev.weft.simulator.fabric;

import dev.weft.management.mad.smp.PortState;
import dev.weft.simulator.fabric.device.Port;
import dev.weft.simulator.fabric.model.FabricModel;
import dev.weft.simulator.fabric.model.Parameter;
import dev.weft.simulator.kernel.Picos;
import dev.weft.topology.Link;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The cables of a running fabric. One that is unplugged keeps its place until it is removed. */
public final class Cabling {
  private final Function<PortRef, Port> ports;

  private final FabricModel model;
  private final Set<Link> unplugged = new HashSet<>();

  /** Of the cables whose rate is not the model's. */
  private final Map<Link, Double> bitErrorRates = new HashMap<>();

  /** By node, and then by port. */
  private final @Nullable Link[][] byEnd;

  private BiConsumer<Link, Boolean> plugListener = (link, isIn) -> {};

  Cabling(Topology topology, FabricModel model, Function<PortRef, Port> ports) {
    this.model = model;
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

  /** Tells of each cable that is plugged in or pulled from now on. */
  public void onPlugging(BiConsumer<Link, Boolean> listener) {
    plugListener = listener;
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

  /** Whether a cable between two devices with power has no link yet. */
  public boolean isTraining() {
    return links().stream()
        .filter(link -> !unplugged.contains(link))
        .anyMatch(
            link ->
                ports.apply(link.a()).device().isOn()
                    && ports.apply(link.b()).device().isOn()
                    && (beyond(link.a()).isEmpty() || beyond(link.b()).isEmpty()));
  }

  /** Long enough for every link to train. */
  public long bootTimeNs() {
    return model.usual().picos(Parameter.BOOT_TIME) / Picos.NANOSECOND;
  }

  public void unplug(PortRef port) {
    at(port)
        .filter(unplugged::add)
        .ifPresent(
            link -> {
              ports.apply(link.a()).unplug();
              ports.apply(link.b()).unplug();
              plugListener.accept(link, false);
            });
  }

  public void plugIn(PortRef port) {
    at(port)
        .filter(unplugged::remove)
        .ifPresent(
            link -> {
              Port.connect(ports.apply(link.a()), ports.apply(link.b()), link);
              if (bitErrorRates.containsKey(link)) {
                applyBitErrorRate(link, bitErrorRates.get(link));
              }
              ports.apply(link.a()).poll();
              plugListener.accept(link, true);
            });
  }

  /**
   * Gives a port's cable a bit error rate in both directions, for as long as the cable is there.
   */
  public void setBitErrorRate(PortRef port, double rate) {
    at(port)
        .ifPresent(
            link -> {
              bitErrorRates.put(link, rate);
              applyBitErrorRate(link, rate);
            });
  }

  /** Gives it the model's again. */
  public void restoreBitErrorRate(PortRef port) {
    at(port)
        .filter(link -> bitErrorRates.remove(link) != null)
        .ifPresent(
            link ->
                applyBitErrorRate(
                    link,
                    model.hop(link.a(), link.b(), false).cable().get(Parameter.BIT_ERROR_RATE)));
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
              bitErrorRates.remove(link);
              setAtEnds(link, null);
            });
  }

  private void applyBitErrorRate(Link link, double rate) {
    ports.apply(link.a()).setBitErrorRate(rate);
    ports.apply(link.b()).setBitErrorRate(rate);
  }

  private void setAtEnds(Link ends, @Nullable Link cable) {
    byEnd[ends.a().node()][ends.a().port()] = cable;
    byEnd[ends.b().node()][ends.b().port()] = cable;
  }
}
