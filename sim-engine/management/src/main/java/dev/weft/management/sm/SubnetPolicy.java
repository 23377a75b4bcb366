package dev.weft.management.sm;

import dev.weft.management.partition.PartitionSection;
import dev.weft.management.partition.Partitions;
import dev.weft.management.qos.Qos;
import dev.weft.management.qos.QosSection;
import dev.weft.management.routing.GivenRoutes;
import dev.weft.topology.tree.Tree;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The sections of a fabric file that hold for the whole subnet, whichever manager is master. */
public record SubnetPolicy(Partitions partitions, Optional<Qos> qos, Optional<GivenRoutes> routes) {
  public static final SubnetPolicy NONE =
      new SubnetPolicy(Partitions.NONE, Optional.empty(), Optional.empty());

  public static SubnetPolicy read(Map<String, Tree> sections) {
    return isIn(sections)
        ? new SubnetPolicy(
            PartitionSection.read(sections), QosSection.read(sections), Optional.empty())
        : NONE;
  }

  /** Takes in a partitions.conf that the sections name, and gives all of the policy's warnings. */
  public static Map<String, Tree> inline(Map<String, Tree> sections, Consumer<String> warn) {
    if (!isIn(sections)) {
      return sections;
    }
    Map<String, Tree> inlined = PartitionSection.inline(sections, warn);
    if (QosSection.read(inlined, warn).isEmpty()) {
      String cause = "without a qos section, sl is that of groups only, and paths have SL 0";
      PartitionSection.read(inlined).definitions().stream()
          .filter(definition -> definition.serviceLevel().orElse(0) != 0)
          .findFirst()
          .ifPresent(definition -> warn.accept(definition.location().say(cause)));
    }
    return inlined;
  }

  /** Most files have neither section, and are spared the time to declare their keys. */
  private static boolean isIn(Map<String, Tree> sections) {
    return sections.containsKey(PartitionSection.NAME) || sections.containsKey(QosSection.NAME);
  }
}
