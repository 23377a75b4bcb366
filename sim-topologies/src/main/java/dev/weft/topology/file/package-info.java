/**
 * Reads and writes the cabling in a YAML fabric file, and hands its other sections on as trees.
 * Start at {@link dev.weft.topology.file.FabricFiles}, which also recognises captures, and at
 * {@link dev.weft.topology.file.YamlWriter}.
 */
package dev.weft.topology.file;
