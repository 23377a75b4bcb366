/**
 * Resolves the lists of nodes and ports that steps and sections name, such as {@code
 * leaf[1-2]:3,4}. See {@link dev.weft.topology.select.PortSelector}.
 */
package dev.weft.topology.select;
