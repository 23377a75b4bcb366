package dev.weft.management.sm;

import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.Component;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.sa.McMemberRecord;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.qos.Qos;
import dev.weft.management.sa.SaPolicy;
import dev.weft.management.takeover.SaState;
import dev.weft.topology.Mtu;
import dev.weft.topology.Rate;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** How one SA's groups and paths would differ from another's, in words. */
final class SaChanges {
  private static final List<Component> TERMS =
      List.of(
          McMemberRecord.MTU,
          McMemberRecord.RATE,
          McMemberRecord.SL,
          McMemberRecord.Q_KEY,
          McMemberRecord.TRAFFIC_CLASS,
          McMemberRecord.FLOW_LABEL);

  private SaChanges() {}

  static List<String> between(SaState running, SaPolicy own) {
    List<String> changes = new ArrayList<>();
    running
        .groups()
        .forEach((mgid, before) -> compare(mgid, before, own.groups().get(mgid), changes));
    own.groups().keySet().stream()
        .filter(mgid -> !running.groups().containsKey(mgid))
        .forEach(mgid -> changes.add("group " + mgid + " is new"));
    for (int partition : running.hiddenQueueKeys()) {
      Struct group = own.groups().get(SaState.broadcastOf(partition));
      if (group != null) {
        changes.add(
            "group %s: Q_Key from one that this port may not read to %s"
                .formatted(SaState.broadcastOf(partition), words(McMemberRecord.Q_KEY, group)));
      }
    }
    if (own.qos().flatMap(Qos::policy).isPresent()) {
      changes.add("paths follow the QoS policy, and are not compared with the running SA's");
      return changes;
    }
    for (int partition : running.partitions()) {
      OptionalInt before = running.pathLevel(partition);
      int after = own.pathLevels().getOrDefault(partition, 0);
      if (!before.equals(OptionalInt.of(after))) {
        String from = before.isPresent() ? "from " + before.getAsInt() + " " : "";
        changes.add("paths of partition 0x%04x: SL %sto %d".formatted(partition, from, after));
      }
    }
    return changes;
  }

  private static void compare(
      Gid mgid, Struct before, @Nullable Struct after, List<String> changes) {
    if (after == null) {
      changes.add("group " + mgid + " ends");
      return;
    }
    for (Component term : TERMS) {
      if (!term.isEqualIn(before, after)) {
        String change = " from " + words(term, before) + " to " + words(term, after);
        changes.add("group " + mgid + ": " + term.name() + change);
      }
    }
  }

  private static String words(Component term, Struct group) {
    int value = term.get(group);
    if (term.equals(McMemberRecord.MTU)) {
      return PortInfo.mtuOf(value).map(Mtu::toString).orElse("code " + value);
    } else if (term.equals(McMemberRecord.RATE)) {
      return Rate.ofCode(value).map(Rate::toString).orElse("code " + value);
    }
    return term.equals(McMemberRecord.Q_KEY) ? "0x%x".formatted(value) : String.valueOf(value);
  }
}
