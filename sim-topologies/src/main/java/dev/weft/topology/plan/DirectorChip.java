package dev.weft.topology.plan;

import dev.weft.topology.Node;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A chip that a director switch describes as {@code MF0;name:model/L02/U1}. */
record DirectorChip(String director, boolean isLeaf, int blade, int unit) {
  private static final Pattern DESCRIPTION =
      Pattern.compile("MF\\d*;(.+):[^:/]*/([LS])(\\d{1,3})/U(\\d{1,3})");

  static Optional<DirectorChip> of(Node node) {
    Matcher parts = DESCRIPTION.matcher(node.description().strip());
    return node.isSwitch() && parts.matches()
        ? Optional.of(
            new DirectorChip(
                parts.group(1),
                parts.group(2).equals("L"),
                Integer.parseInt(parts.group(3)),
                Integer.parseInt(parts.group(4))))
        : Optional.empty();
  }

  /** Whether a link is inside a chassis. Only a cable can join two of its leaf blades. */
  static boolean areJoinedInside(Node one, Node other) {
    if (!one.isSwitch() || !other.isSwitch() || one.guid() == other.guid()) {
      return false;
    }
    Optional<DirectorChip> a = of(one);
    Optional<DirectorChip> b = of(other);
    if (a.isPresent() && b.isPresent()) {
      return a.get().director.equals(b.get().director) && !(a.get().isLeaf && b.get().isLeaf);
    }
    return one.systemImageGuid() != 0 && one.systemImageGuid() == other.systemImageGuid();
  }

  /** As a capture's node is named. */
  String name() {
    return String.format(Locale.ROOT, "%s-%s%02d-U%d", director, isLeaf ? "L" : "S", blade, unit);
  }
}
