package dev.weft.management.sm;

import dev.weft.management.partition.PartitionSection;
import dev.weft.management.partition.Partitions;
import dev.weft.management.qos.Qos;
import dev.weft.management.qos.QosPolicy;
import dev.weft.management.qos.QosSection;
import dev.weft.management.routing.GivenRoutes;
import dev.weft.topology.tree.Tree;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The sections of a fabric file that hold for the whole subnet, whichever manager is master. */
public record SubnetPolicy(Partitions partitions, Optional<Qos> qos, Optional<GivenRoutes> routes) {
  public static final SubnetPolicy NONE =
      new SubnetPolicy(Partitions.NONE, Optional.empty(), Optional.empty());

  public static SubnetPolicy read(Map<String, Tree> sections) {
    if (!isIn(sections)) {
      return NONE;
    }
    Partitions partitions = PartitionSection.read(sections);
    Optional<QosPolicy> rules =
        QosSection.policy(sections, partitions.numbersByName(), warning -> {});
    return new SubnetPolicy(
        partitions, QosSection.read(sections).map(lanes -> lanes.with(rules)), Optional.empty());
  }

  /**
   * Takes in the partitions.conf and qos-policy.conf that the sections name, and gives all of the
   * policy's warnings.
   */
  public static Map<String, Tree> inline(
      Map<String, Tree> sections, Consumer<Path> opened, Consumer<String> warn) {
    if (!isIn(sections)) {
      return sections;
    }
    Map<String, Tree> inlined =
        PartitionSection.inline(QosSection.inline(sections, opened, warn), warn);
    Partitions partitions = PartitionSection.read(inlined);
    QosSection.policy(inlined, partitions.numbersByName(), warn);
    if (QosSection.read(inlined, warn).isEmpty()) {
      String cause = "without a qos section, sl is that of groups only, and paths have SL 0";
      partitions.definitions().stream()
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
