/**
 * Reads how another manager has run a subnet, so that it can be kept so. Start at {@link
 * dev.weft.management.takeover.SaReader}; {@link dev.weft.management.takeover.PortDefaults} and
 * {@link dev.weft.management.takeover.QosReader} read the ports.
 */
package dev.weft.management.takeover;
