/**
 * Slurm's notation for many names, such as {@code node[01-18]}. {@link
 * dev.weft.topology.hostlist.Hostlist} expands it, and {@link
 * dev.weft.topology.hostlist.HostlistFolding} and {@link dev.weft.topology.hostlist.NameRun} write
 * it.
 */
package dev.weft.topology.hostlist;
