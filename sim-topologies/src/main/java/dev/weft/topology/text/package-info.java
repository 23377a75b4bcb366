/**
 * Formats numbers and lists ({@link dev.weft.topology.text.Words}), and sizes, times and rates
 * ({@link dev.weft.topology.text.Units}), for people.
 */
package dev.weft.topology.text;
