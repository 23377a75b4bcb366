/**
 * Compares two fabrics: it pairs their nodes, and then compares their cables. Start at {@link
 * dev.weft.topology.diff.Diff}.
 */
package dev.weft.topology.diff;
