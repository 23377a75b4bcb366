/**
 * Generates fat trees, rail-optimised trees, dragonflies and tori. Start at {@link
 * dev.weft.topology.generate.Generator}, which turns parameters into a {@link
 * dev.weft.topology.generate.Design}.
 */
package dev.weft.topology.generate;
