/**
 * SCSI commands, and the volumes that they act on. Start at {@link
 * dev.weft.simulator.host.scsi.DeviceServer}.
 */
package dev.weft.simulator.host.scsi;
