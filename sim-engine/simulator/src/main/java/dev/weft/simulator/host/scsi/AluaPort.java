package dev.weft.simulator.host.scsi;

import java.util.List;

/** One target port's place among the port groups of its array. */
public interface AluaPort {
  int relativeId();

  int group();

  AccessState state(Volume volume);

  /** Those with a port that shows the volume. */
  List<PortGroup> groups(Volume volume);

  /** How long an initiator should wait for a transition to end. */
  int transitionSeconds();
}
