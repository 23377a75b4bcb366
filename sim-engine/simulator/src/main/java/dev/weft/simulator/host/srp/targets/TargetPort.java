package dev.weft.simulator.host.srp.targets;

import dev.weft.simulator.host.scsi.PortId;
import dev.weft.simulator.host.scsi.Volume;
import dev.weft.topology.PortRef;
import java.util.Optional;
import java.util.SortedMap;

/**
 * One service entry of a controller on one port: an SRP target port, and the LUNs behind it.
 *
 * @param title what the controller calls itself
 * @param allowed without a list, all may log in
 */
public record TargetPort(
    PortRef port,
    long controllerGuid,
    long idExtension,
    long serviceId,
    int ioClass,
    String title,
    SortedMap<Integer, Volume> luns,
    Optional<AccessList> allowed,
    Limits limits) {
  /**
   * How much it takes, and how fast it is.
   *
   * @param queueDepth the request limit of each channel
   * @param channels how many one initiator port may have
   * @param formats the bits of the descriptor formats that it takes
   */
  public record Limits(
      int queueDepth,
      long serviceNs,
      int requestBytes,
      int transferBytes,
      int channels,
      int formats) {}

  public PortId id() {
    return PortId.of(idExtension, controllerGuid, ioClass);
  }
}
