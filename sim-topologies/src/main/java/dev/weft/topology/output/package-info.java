/**
 * Writes output files so that each appears whole or not at all. Start at {@link
 * dev.weft.topology.output.OutputFiles}.
 */
package dev.weft.topology.output;
