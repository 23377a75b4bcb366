/**
 * Declares the keys of structured input once, for reading, help and the schema alike. Start at
 * {@link dev.weft.topology.tree.Keys}, which reads a {@link dev.weft.topology.tree.Tree} by the
 * {@link dev.weft.topology.tree.ValueType} of each key.
 */
package dev.weft.topology.tree;
