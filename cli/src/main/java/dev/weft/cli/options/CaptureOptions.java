package dev.weft.cli.options;

import dev.weft.session.SimulationSettings;
import dev.weft.session.spec.OverwriteGuard;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.output.OutputFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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

  public Optional<SimulationSettings.Pcap> pcap() {
    if (file == null && !ports.isEmpty()) {
      throw new InputException(Location.of("--pcap-ports"), "this needs --pcap FILE");
    }
    return Optional.ofNullable(file).map(path -> new SimulationSettings.Pcap(path, ports));
  }
}
