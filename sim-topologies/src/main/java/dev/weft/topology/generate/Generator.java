package dev.weft.topology.generate;

import dev.weft.topology.Mtu;
import dev.weft.topology.Rate;
import dev.weft.topology.Topology;
import dev.weft.topology.input.InputException;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.Values;
import java.util.Locale;
import java.util.function.Consumer;

/** The designs that users can ask for by name, in a fabric file or on the command line. */
public enum Generator {
  FAT_TREE("a fat tree of two or three levels"),
  RAIL("a rail-optimised tree, whose hosts have one adapter for each rail"),
  DRAGONFLY("groups of fully meshed switches, each joined to every other"),
  TORUS("switches on a grid that wraps around, or in a ring");

  private final String help;

  Generator(String help) {
    this.help = help;
  }

  /** Its name in a fabric file, such as {@code fat_tree}. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  public String help() {
    return help;
  }

  /** All parameters are optional. */
  public Keys parameters() {
    return switch (this) {
      case FAT_TREE -> DesignKeys.FAT_TREE;
      case RAIL -> DesignKeys.RAIL;
      case DRAGONFLY -> DesignKeys.DRAGONFLY;
      case TORUS -> DesignKeys.TORUS;
    };
  }

  /**
   * Builds the fabric that a mapping of {@link #parameters()} describes.
   *
   * @throws InputException at a bad value or, if the values do not fit together, at the mapping
   */
  public Topology generate(
      Tree parameters, Rate defaultRate, Mtu defaultMtu, Consumer<String> warn) {
    Values values = parameters().read(parameters);
    Design design = design(values);
    design.caveat().ifPresent(caveat -> warn.accept(values.location().say(caveat)));
    return design.topology(
        values.get(DesignKeys.RATE).orElse(defaultRate),
        values.get(DesignKeys.MTU).orElse(defaultMtu));
  }

  private Design design(Values values) {
    try {
      return switch (this) {
        case FAT_TREE -> DesignKeys.fatTree(values);
        case RAIL -> DesignKeys.rail(values);
        case DRAGONFLY -> DesignKeys.dragonfly(values);
        case TORUS -> DesignKeys.torus(values);
      };
    } catch (DesignLimits.Refusal refusal) {
      throw values.location().error(String.valueOf(refusal.getMessage()));
    }
  }
}
