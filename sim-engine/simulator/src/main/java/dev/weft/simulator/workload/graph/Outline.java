package dev.weft.simulator.workload.graph;

/**
 * A collective in figures.
 *
 * @param pieceBytes the size of one transfer
 * @param repeats how many pieces a rank sends after each other
 * @param edges how many edges between hosts its pipelines have, or 0 if it has none
 * @param depth how many hosts a piece passes before its pipeline is full
 */
public record Outline(long pieceBytes, int repeats, long edges, int depth) {}
