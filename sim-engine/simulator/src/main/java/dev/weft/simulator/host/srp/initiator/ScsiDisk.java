package dev.weft.simulator.host.srp.initiator;

import dev.weft.simulator.host.scsi.Geometry;
import java.util.Optional;

/**
 * One path to a volume: a LUN of one connection, and so of one local port and one target port.
 *
 * @param volume the serial number that INQUIRY gave
 * @param unitName the NAA name, by which the paths to one volume are found
 * @param portGroup that of the target port, if the volume has ALUA
 */
public record ScsiDisk(
    SrpSession session,
    int lun,
    String volume,
    String unitName,
    Geometry geometry,
    Optional<Integer> portGroup) {}
