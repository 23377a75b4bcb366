package dev.weft.session.analysis.check;

import static java.util.Objects.requireNonNull;

import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.discovery.SwitchTables;
import dev.weft.management.graph.ForwardingPath;
import dev.weft.management.mad.PartitionKeys;
import dev.weft.management.mad.smp.SmState;
import dev.weft.topology.Lids;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Follows a host's query to the master's SA, and the answer back, through what was read. */
final class SaAccess {
  /** What stops queries or answers, in words that fit all the hosts that it stops. */
  record Barrier(SubnetPort port, String cause) {}

  /** The ports by which a packet leaves, and what stops it unless it arrives or that is known. */
  private record Way(List<SubnetPort> exits, Optional<Barrier> barrier) {}

  private static final int LIMITED_DEFAULT = PartitionKeys.partition(PartitionKeys.DEFAULT);

  private final CheckContext check;
  private final SubnetPort master;
  private final Map<SubnetNode, SwitchTables> tables = new HashMap<>();
  private final Map<Integer, Barrier> strayLids = new HashMap<>();

  SaAccess(CheckContext check, SubnetPort master) {
    this.check = check;
    this.master = master;
    check.inspection.tables.forEach(table -> tables.put(table.node(), table));
  }

  Optional<Barrier> barrier(SubnetPort host) {
    int smLid = host.smLid();
    if (!master.answersTo(smLid)) {
      return Optional.of(strayLids.computeIfAbsent(smLid, this::strayLid));
    }
    Way there = follow(host, master, smLid, "queries");
    Way back = follow(master, host, host.lid(), "answers");
    // A host that no adapter's packets reach has its own finding.
    return keyBarrier(host, there, back)
        .or(there::barrier)
        .or(() -> back.barrier.filter(lost -> !check.blames(host, FindingKind.UNREACHABLE)));
  }

  private Barrier strayLid(int smLid) {
    if (smLid == Lids.NONE) {
      return new Barrier(master, "no SM LID has been set");
    }
    SubnetPort owner = check.subnet.portWithLid(smLid).orElse(null);
    if (owner == null) {
      return new Barrier(master, "queries go to SM LID " + smLid + ", which no port has");
    }
    SmState state = check.inspection.managers.get(owner);
    String there =
        state == null
            ? "no manager answers"
            : "the manager is " + state.name().toLowerCase(Locale.ROOT);
    return new Barrier(
        owner, "queries go to SM LID " + smLid + " on " + check.name(owner) + ", where " + there);
  }

  private Optional<Barrier> keyBarrier(SubnetPort host, Way there, Way back) {
    int[] hostKeys = check.inspection.keys.get(host);
    int[] masterKeys = check.inspection.keys.get(master);
    if (hostKeys == null || masterKeys == null) {
      return Optional.empty();
    }
    // Linux asks in the default partition or, if the port is not in that, with its first key.
    int asked =
        keyFor(hostKeys, PartitionKeys.DEFAULT).orElse(hostKeys.length == 0 ? 0 : hostKeys[0]);
    if (!PKeyTables.takes(masterKeys, asked)) {
      return Optional.of(new Barrier(master, mismatch(asked, masterKeys)));
    }
    int answered = keyFor(masterKeys, asked).orElseThrow();
    return enforcement(there, asked, "queries").or(() -> enforcement(back, answered, "answers"));
  }

  private static String mismatch(int asked, int[] masterKeys) {
    if (PartitionKeys.partition(asked) != LIMITED_DEFAULT) {
      return "a host must be in the default partition to ask the SA";
    }
    return keyFor(masterKeys, asked).isPresent()
        ? "both ends are limited members of the default partition, and one must be a full one"
        : "the master's port is not in the default partition, and has "
            + PKeyTables.describe(masterKeys);
  }

  /** A table's key for the partition of another key: the full member's, if it has both. */
  private static Optional<Integer> keyFor(int[] held, int key) {
    return IntStream.of(held)
        .filter(own -> PartitionKeys.partition(own) == PartitionKeys.partition(key))
        .boxed()
        .max(Integer::compare);
  }

  private Optional<Barrier> enforcement(Way way, int key, String what) {
    return way.exits.stream()
        .flatMap(
            exit -> Stream.of(stop(exit, true, key, what), stop(exit.farEnd(), false, key, what)))
        .flatMap(Optional::stream)
        .findFirst();
  }

  private Optional<Barrier> stop(SubnetPort port, boolean isOutbound, int key, String what) {
    int[] held = check.inspection.enforcedKeys.get(port);
    return held == null
            || !PortFacts.enforces(port, isOutbound)
            || PKeyTables.passes(held, key, isOutbound)
        ? Optional.empty()
        : Optional.of(
            new Barrier(
                port,
                "%s enforces %s, and stops %s with 0x%04x"
                    .formatted(check.name(port), PKeyTables.describe(held), what, key)));
  }

  private Way follow(SubnetPort from, SubnetPort to, int lid, String what) {
    if (check.blames(to, FindingKind.DUPLICATE_LID)) {
      return new Way(List.of(), Optional.empty());
    }
    ForwardingPath<SubnetPort> path =
        ForwardingPath.follow(
            from,
            from.equals(to),
            PortFacts.ACTIVE_LINKS,
            at -> check.forwarding().steadyPort(at, lid));
    return new Way(path.exits(), path.arrivesAt(to) ? Optional.empty() : barrierAtEnd(path, what));
  }

  private Optional<Barrier> barrierAtEnd(ForwardingPath<SubnetPort> path, String what) {
    SubnetPort last = path.last();
    if (path.end() == ForwardingPath.End.LOOP) {
      return loss(last, what + " round a forwarding loop");
    } else if (path.end() == ForwardingPath.End.LINK_DOWN) {
      return loss(last, what + " into a link that is down")
          .filter(down -> !Unreachable.isExplained(check, last));
    } else if (!last.node().isSwitch()) {
      return loss(last.farEnd(), what + " to " + check.name(last));
    }
    return Optional.of(
            new Barrier(last.endPort(), check.name(last.node()) + " has no route for " + what))
        .filter(none -> tableAt(last).isUnicastComplete());
  }

  private Optional<Barrier> loss(SubnetPort exit, String fate) {
    return Optional.of(new Barrier(exit, check.name(exit) + " sends " + fate));
  }

  private SwitchTables tableAt(SubnetPort port) {
    return requireNonNull(tables.get(port.node()));
  }
}
