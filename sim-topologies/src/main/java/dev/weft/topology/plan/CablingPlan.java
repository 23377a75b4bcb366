package dev.weft.topology.plan;

import dev.weft.topology.input.Location;
import java.util.List;

/**
 * The rows of a plan. What a name means depends on the fabric, so each is kept as it is written.
 */
public record CablingPlan(List<Row> rows) {
  public record End(String device, String port) {}

  public record Row(End start, End end, Location location) {}

  public CablingPlan {
    rows = List.copyOf(rows);
  }
}
