package dev.weft.cli.options;

import dev.weft.session.SimulationSettings;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of every command that boots a simulated fabric. */
public final class SimulationOptions {
  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "One seed always gives one result. The default is ${DEFAULT-VALUE}.")
  private long seed = 1;

  @Option(names = "--no-sm", description = "Start no subnet manager: links stay in Init.")
  private boolean noSm;

  @Option(
      names = "--on",
      paramLabel = "HOST",
      description =
          "Look at the fabric from HOST, HOST/HCA or HOST/HCA:PORT. The manager stays put.")
  private @Nullable String on;

  public SimulationSettings settings(int threads, Optional<SimulationSettings.Pcap> pcap) {
    return new SimulationSettings(seed, threads, false, !noSm, on(), pcap);
  }

  public Optional<String> on() {
    return Optional.ofNullable(on);
  }
}
