package dev.weft.passthrough.sysfs;

import dev.weft.topology.Node;

/** An adapter as its host knows it: by a name such as {@code mlx5_0}, which must suit a folder. */
public record SysfsAdapter(String name, int index, Node node) {}
