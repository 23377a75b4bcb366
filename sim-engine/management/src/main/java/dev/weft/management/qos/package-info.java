/**
 * SL-to-VL maps and VL arbitration. {@link dev.weft.management.qos.QosSection} reads a {@link
 * dev.weft.management.qos.Qos}, and {@link dev.weft.management.qos.PortTables} fits it to one port.
 */
package dev.weft.management.qos;
