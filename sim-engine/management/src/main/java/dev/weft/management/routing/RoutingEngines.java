package dev.weft.management.routing;

import dev.weft.api.routing.Router;
import dev.weft.management.graph.SwitchGraph;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.function.Predicate;

/** The routing engines, by name: the built-in ones, and any {@link Router} on the class path. */
public final class RoutingEngines {
  /** The name of the engine to use when none is asked for. */
  public static final String DEFAULT = "auto";

  private static final List<RoutingEngine> BUILT_IN =
      List.of(
          new AutoEngine(),
          PortCountingEngine.MIN_HOP,
          PortCountingEngine.UP_DOWN,
          new FatTreeEngine());

  private RoutingEngines() {}

  /** Only a name that is not built in causes a search of the class path, which is slow. */
  public static Optional<RoutingEngine> named(String name) {
    Predicate<RoutingEngine> hasName = engine -> engine.name().equalsIgnoreCase(name);
    return BUILT_IN.stream()
        .filter(hasName)
        .findFirst()
        .or(() -> all().stream().filter(hasName).findFirst());
  }

  /** Every engine's name, the default first. */
  public static List<String> names() {
    return all().stream().map(RoutingEngine::name).toList();
  }

  private static List<RoutingEngine> all() {
    List<RoutingEngine> engines = new ArrayList<>(BUILT_IN);
    try {
      for (Router router : ServiceLoader.load(Router.class)) {
        String name = router.name();
        if (!name.matches("[\\w-]+")
            || engines.stream().anyMatch(engine -> engine.name().equalsIgnoreCase(name))) {
          throw new InputException(
              Location.of(router.getClass().getName()),
              "a routing engine cannot be named "
                  + Quotes.of(name)
                  + ": that is taken, or is not a word");
        }
        engines.add(new PluggedEngine(router));
      }
    } catch (ServiceConfigurationError e) {
      throw new InputException(
          Location.of("the class path"), "a routing engine cannot be loaded: " + e.getMessage());
    }
    return engines;
  }

  /** No engine can put fewer routes between hosts than this on its busiest link. */
  public static double leastBusiestLink(SwitchGraph graph) {
    return LowerBound.busiestLink(new ChannelIndex(graph));
  }
}
