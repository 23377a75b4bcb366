/**
 * Partitions as a file defines them. {@link dev.weft.management.partition.PartitionSection} and
 * {@link dev.weft.management.partition.ConfReader} read {@link
 * dev.weft.management.partition.Partitions}, and {@link
 * dev.weft.management.partition.PKeyAssignment} gives each port its P_Keys.
 */
package dev.weft.management.partition;
