package dev.weft.management.partition;

import static java.util.Objects.requireNonNull;

import dev.weft.management.discovery.Problem;
import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.PartitionKeys;
import dev.weft.topology.NodeKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The P_Keys that some definitions give each end port of one subnet. */
public final class PKeyAssignment {
  private static final int NAMES_LISTED = 4;

  /** One port's keys by their partitions, and the partition that is to have index 0. */
  private static final class Keyring {
    final Map<Integer, Integer> keys =
        new TreeMap<>(Map.of(Partitions.DEFAULT, Partitions.DEFAULT));
    int first = Partitions.DEFAULT;
  }

  private final Subnet subnet;
  private final Map<Long, Keyring> byGuid = new HashMap<>();
  private @Nullable PortNames names;

  /**
   * Every port starts as a limited member of the default partition. The manager's own ends as a
   * full one whatever is defined, since limited members could not otherwise reach the SA.
   */
  public PKeyAssignment(Partitions partitions, Subnet subnet, Consumer<Problem> problems) {
    this.subnet = subnet;
    subnet.endPorts().forEach(port -> byGuid.put(port.guid(), new Keyring()));
    partitions.definitions().forEach(definition -> apply(definition, problems));
    keyring(subnet.localPort()).keys.put(Partitions.DEFAULT, PartitionKeys.DEFAULT);
  }

  /** The key for index 0, then the default partition's, then the rest by number. */
  public List<Integer> keysOf(SubnetPort endPort) {
    Keyring ring = keyring(endPort);
    Set<Integer> ordered = new LinkedHashSet<>();
    ordered.add(ring.keys.get(ring.first));
    ordered.add(ring.keys.get(Partitions.DEFAULT));
    ordered.addAll(ring.keys.values());
    return List.copyOf(ordered);
  }

  private void apply(PartitionDefinition definition, Consumer<Problem> problems) {
    int number = definition.number();
    List<String> absent = new ArrayList<>();
    for (MembershipGrant grant : definition.grants()) {
      List<Keyring> rings =
          guidsOf(grant.member()).stream().map(byGuid::get).filter(Objects::nonNull).toList();
      if (rings.isEmpty() && grant.member() instanceof PartitionMember.Name name) {
        absent.add(name.toString());
      }
      for (Keyring ring : rings) {
        ring.keys.put(number, grant.isFull() ? number | PartitionKeys.FULL : number);
        if (definition.takesIndex0()) {
          ring.first = number;
        } else if (ring.first == number) {
          ring.first = Partitions.DEFAULT;
        }
      }
    }
    if (!absent.isEmpty()) {
      String listed = absent.stream().limit(NAMES_LISTED).collect(Collectors.joining(", "));
      int more = absent.size() - NAMES_LISTED;
      String rest = more > 0 ? " or " + more + " more" : "";
      problems.accept(Problem.at(definition, "no node's description names " + listed + rest));
    }
  }

  private List<Long> guidsOf(PartitionMember member) {
    if (member instanceof PartitionMember.PortGuid port) {
      return List.of(port.guid());
    }
    if (member instanceof PartitionMember.Name name) {
      names = names == null ? PortNames.of(subnet) : names;
      return names.guidsOf(name);
    }
    return subnet.endPorts().stream()
        .filter(port -> covers((PartitionMember.Keyword) member, port))
        .map(SubnetPort::guid)
        .toList();
  }

  private boolean covers(PartitionMember.Keyword word, SubnetPort port) {
    return switch (word) {
      case ALL -> true;
      case ALL_CAS -> port.node().kind() == NodeKind.CA;
      case ALL_SWITCHES -> port.node().kind() == NodeKind.SWITCH;
      case ALL_ROUTERS -> port.node().kind() == NodeKind.ROUTER;
      case SELF -> port.equals(subnet.localPort());
    };
  }

  private Keyring keyring(SubnetPort endPort) {
    return requireNonNull(byGuid.get(endPort.guid()));
  }
}
