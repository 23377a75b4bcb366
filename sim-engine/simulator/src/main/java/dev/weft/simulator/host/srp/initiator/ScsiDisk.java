package dev.weft.simulator.host.srp.initiator;

import dev.weft.simulator.host.scsi.Geometry;

/**
 * One path to a volume: a LUN of one connection, and so of one local port and one target port.
 *
 * @param volume the serial number that INQUIRY gave
 * @param unitName the NAA name, by which the paths to one volume are found
 */
public record ScsiDisk(
    SrpSession session, int lun, String volume, long unitName, Geometry geometry) {}
