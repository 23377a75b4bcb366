package dev.weft.cli.options;

import dev.weft.cli.output.Draft;
import dev.weft.cli.output.OutputFiles;
import dev.weft.sim.Simulation;
import dev.weft.sim.capture.Capture;
import dev.weft.sim.scenario.Names;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.tree.Located;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that ask for a packet capture. */
public final class CaptureOptions {
  @Option(
      names = "--pcap",
      paramLabel = "FILE",
      description = "Write every packet, as it leaves its source, to FILE for Wireshark.")
  private @Nullable Path file;

  @Option(
      names = "--pcap-ports",
      paramLabel = "PORTS",
      description =
          "Write only what crosses these ports, both ways, such as leaf1:[1-4]. It may be repeated.")
  private List<String> ports = new ArrayList<>();

  /** Refuses a place that cannot or must not be written. */
  public void prepare(OverwriteGuard guard) throws IOException {
    if (file != null) {
      OutputFiles.checkPlace(file);
      guard.refuse("--pcap", file);
    }
  }

  /** Does something with a simulation, and captures its packets meanwhile if that was asked for. */
  public <T> T during(Simulation simulation, Topology topology, Supplier<T> work)
      throws IOException {
    Location flag = Location.of("--pcap-ports");
    if (file == null) {
      if (!ports.isEmpty()) {
        throw new InputException(flag, "this needs --pcap FILE");
      }
      return work.get();
    }
    Names names = new Names(topology);
    Set<PortRef> chosen = new HashSet<>();
    for (String text : ports) {
      List<PortRef> named = names.ports(new Located<>(text, flag));
      if (named.stream().anyMatch(port -> port.port() == 0)) {
        throw new InputException(
            flag, "port 0 has no cable; name the switch alone for all its ports");
      }
      chosen.addAll(named);
    }
    // SMPs carry the M_Key in the clear.
    try (Draft draft = new Draft(file, true)) {
      T result;
      try (Capture capture = new Capture(chosen, draft.out())) {
        capture.attachTo(simulation);
        result = work.get();
      }
      draft.publish();
      return result;
    }
  }
}
