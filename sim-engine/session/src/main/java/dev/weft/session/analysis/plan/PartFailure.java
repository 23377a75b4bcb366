package dev.weft.session.analysis.plan;

import dev.weft.management.discovery.SubnetPort;
import java.util.List;

/** Parts that fail together: the cables of some ports, with port 0 for a whole switch. */
public record PartFailure(String kind, String name, List<SubnetPort> ports) {
  public static final String LINK = "link";
  public static final String SWITCH = "switch";
  public static final String SET = "set";
}
