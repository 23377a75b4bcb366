package dev.weft.topology.capture;

import dev.weft.topology.Guids;
import dev.weft.topology.Lids;
import dev.weft.topology.Node;
import dev.weft.topology.NodeKind;
import dev.weft.topology.Rate;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import org.jspecify.annotations.Nullable;

/** One end of a cable, as far as a line of a list of links describes it. 0 stands for unknown. */
final class SeenPort {
  final int number;
  final int lid;
  final String description;
  final Location location;

  @Nullable NodeKind kind;

  /** That of port 0, on a switch. */
  long guid;

  boolean isGuidAssumed;
  long nodeGuid;
  boolean isNodeGuidAssumed;
  long systemImageGuid;
  int portCount;
  int vendorId;
  int deviceId;

  /** Whether its link had trained, but was in Init or Armed. */
  boolean isWaiting;

  /** What it is known to support, whatever its link runs at. */
  Rate supported = Rate.SLOWEST;

  SeenPort(int number, int lid, String description, Location location) {
    if (number < 1 || number > Node.MAX_PORTS) {
      throw location.error("a port number is 1 to 254, not " + number);
    }
    if (lid > Lids.PERMISSIVE) {
      throw location.error("a LID is 0 to 65535, not " + lid);
    }
    this.number = number;
    this.lid = Lids.isUnicast(lid) ? lid : Lids.NONE;
    this.description = description;
    this.location = location;
  }

  /** Takes the kind from a list's {@code SW} or {@code CA}. Routers have several spellings. */
  void setKind(String code) {
    kind = code.equals("SW") ? NodeKind.SWITCH : code.equals("CA") ? NodeKind.CA : NodeKind.ROUTER;
  }

  boolean isOnSwitch() {
    return kind == NodeKind.SWITCH;
  }

  @Override
  public String toString() {
    String guidText = isGuidAssumed ? "" : " (" + Guids.format(guid) + ")";
    return "port " + number + " of " + Quotes.of(description) + guidText;
  }
}
