package dev.weft.session;

import dev.weft.management.event.EventSink;
import dev.weft.session.spec.FabricSpec;
import dev.weft.simulator.Simulation;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.tree.Located;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * How to boot a {@link SimulatedSession}.
 *
 * @param threads changes how fast it runs, and no result
 * @param isFast lets many packets travel as one, which makes times estimates
 * @param vantage the host from which the fabric is looked at. The default is the first manager's.
 */
public record SimulationSettings(
    long seed,
    int threads,
    boolean isFast,
    boolean startsManagers,
    Optional<String> vantage,
    Optional<Pcap> pcap) {
  /**
   * Captures the bring-up. Without {@code ports}, every packet is taken as it leaves its source.
   */
  public record Pcap(Path file, List<String> ports) {
    private static final Location FLAG = Location.of("--pcap-ports");

    Set<PortRef> portsIn(Topology topology) {
      PortSelector selector = new PortSelector(topology);
      Set<PortRef> named =
          ports.stream()
              .flatMap(text -> selector.ports(new Located<>(text, FLAG)).stream())
              .collect(Collectors.toSet());
      if (named.stream().anyMatch(port -> port.port() == 0)) {
        throw new InputException(
            FLAG, "port 0 has no cable; name the switch alone for all its ports");
      }
      return named;
    }
  }

  public SimulationSettings {
    if (isFast && pcap.isPresent()) {
      throw Location.of("--pcap").error("this needs every packet, so it does not go with --fast");
    }
  }

  public SimulationSettings(long seed, int threads) {
    this(seed, threads, false, true, Optional.empty(), Optional.empty());
  }

  Simulation boot(FabricSpec spec, EventSink events) {
    return new Simulation(spec.topology(), spec.model(), seed, threads, isFast, events);
  }

  public SimulationSettings withFast(boolean isOn) {
    return new SimulationSettings(seed, threads, isOn, startsManagers, vantage, pcap);
  }
}
