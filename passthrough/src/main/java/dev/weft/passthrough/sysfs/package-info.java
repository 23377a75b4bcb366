/**
 * Shows a simulated host's adapters as the files that Linux has in {@code /sys/class/infiniband},
 * for monitors that take a sysfs root. Start at {@link dev.weft.passthrough.sysfs.SysfsMirror};
 * {@code AdapterFiles} has the names and formats.
 */
package dev.weft.passthrough.sysfs;
