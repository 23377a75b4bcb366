package dev.weft.sm;

import dev.weft.partition.PartitionSection;
import dev.weft.partition.Partitions;
import dev.weft.qos.Qos;
import dev.weft.qos.QosSection;
import dev.weft.routing.GivenRoutes;
import dev.weft.topology.tree.Tree;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The sections of a fabric file that hold for the whole subnet, whichever manager is master. */
public record Policy(Partitions partitions, Optional<Qos> qos, Optional<GivenRoutes> routes) {
  public static final Policy NONE = new Policy(Partitions.NONE, Optional.empty(), Optional.empty());

  public static Policy read(Map<String, Tree> sections) {
    return new Policy(PartitionSection.read(sections), QosSection.read(sections), Optional.empty());
  }

  /** Takes in a partitions.conf that the sections name, and gives all of the policy's warnings. */
  public static Map<String, Tree> inline(Map<String, Tree> sections, Consumer<String> warn) {
    Map<String, Tree> inlined = PartitionSection.inline(sections, warn);
    if (QosSection.read(inlined, warn).isEmpty()) {
      PartitionSection.read(inlined).definitions().stream()
          .filter(definition -> definition.serviceLevel().orElse(0) != 0)
          .findFirst()
          .ifPresent(
              definition ->
                  warn.accept(
                      definition
                          .location()
                          .say(
                              "without a qos section, sl is that of groups only, and paths have SL 0")));
    }
    return inlined;
  }
}
