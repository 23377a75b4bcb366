package dev.weft.cli.options;

import dev.weft.management.routing.RoutingEngines;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of every command that runs a subnet manager. */
public final class ManagerOptions {
  private static final int MAX_THREADS = 1024;

  @Option(
      names = "--routing",
      paramLabel = "ENGINE",
      completionCandidates = EngineNames.class,
      description = "One of ${COMPLETION-CANDIDATES}. Overrides the file; the default is auto.")
  @SuppressWarnings("unused") // SiteOptions reads it, since it also sets the site's tables aside.
  private @Nullable String routing;

  @Option(
      names = "--adaptive-routing",
      negatable = true,
      description = "Have simulated switches choose among ports by load. Overrides the file.")
  @SuppressWarnings("unused") // SiteOptions reads it.
  private @Nullable Boolean isAdaptive;

  @Option(
      names = "--congestion-control",
      negatable = true,
      description = "Have senders slow down when switches mark their packets. Overrides the file.")
  @SuppressWarnings("unused") // SiteOptions reads it.
  private @Nullable Boolean controlsCongestion;

  @Option(
      names = "--model",
      paramLabel = "BASE",
      description =
          "ideal or calibrated: the times of hosts and switches that the file does not state.")
  @SuppressWarnings("unused") // SiteOptions reads it.
  private @Nullable String model;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "How many threads share the work. The default is one for each core.")
  private int threads = Runtime.getRuntime().availableProcessors();

  public int threads() {
    if (threads < 1 || threads > MAX_THREADS) {
      throw new InputException(
          Location.of("--threads"), "expected a number from 1 to " + MAX_THREADS);
    }
    return threads;
  }

  static final class EngineNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return RoutingEngines.names().iterator();
    }
  }
}
