/**
 * Turns YAML into a {@link dev.weft.topology.tree.Tree} ({@link dev.weft.topology.yaml.YamlParser})
 * and back ({@link dev.weft.topology.yaml.YamlPrinter}), through SnakeYAML.
 */
package dev.weft.topology.yaml;
