package dev.weft.management.routing;

import java.util.List;
import java.util.stream.Stream;

/**
 * What a routing engine found.
 *
 * @param engine the engine that made the tables; not the one asked if that one had to fall back
 * @param method how it went about it, in a few words for the summary
 * @param warnings what the user should know, such as why an engine fell back
 */
public record RoutingResult(
    RoutingPlan tables, String engine, String method, List<String> warnings) {
  public RoutingResult {
    warnings = List.copyOf(warnings);
  }

  public RoutingResult withWarning(String warning) {
    return new RoutingResult(
        tables, engine, method, Stream.concat(warnings.stream(), Stream.of(warning)).toList());
  }
}
