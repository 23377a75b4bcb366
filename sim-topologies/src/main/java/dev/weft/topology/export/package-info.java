/**
 * Writes a fabric for other programs: {@link dev.weft.topology.export.DotWriter} for Graphviz, and
 * {@link dev.weft.topology.export.SlurmTree} with {@link dev.weft.topology.export.SlurmWriter} for
 * Slurm.
 */
package dev.weft.topology.export;
