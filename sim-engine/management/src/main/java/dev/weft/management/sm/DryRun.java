package dev.weft.management.sm;

import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Column;
import dev.weft.management.mad.Field;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.TableBlocks;
import dev.weft.management.sa.SaPolicy;
import dev.weft.management.takeover.SaState;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The changes that a sweep would have made, had it been allowed to write. */
public final class DryRun {
  /** One field of a port or a switch. */
  public record Change(String place, Field field, long from, long to) {}

  /** One SMP, by the GUID of the end port that would get it. */
  public record PlannedSet(String place, long portGuid, Attribute attribute, int modifier) {}

  private final List<PlannedSet> sets = new ArrayList<>();
  private final List<String> reregistrations = new ArrayList<>();
  private List<String> saChanges = List.of();
  private final List<Change> changes = new ArrayList<>();
  private final Map<String, Integer> routesBySwitch = new LinkedHashMap<>();

  /** Fields that change twice, as a port's state does, appear twice. */
  public List<Change> changes() {
    return Collections.unmodifiableList(changes);
  }

  /** How many entries of its forwarding table differ, for each switch where any do. */
  public Map<String, Integer> routesBySwitch() {
    return Collections.unmodifiableMap(routesBySwitch);
  }

  /** Every Set of a single sweep. */
  public List<PlannedSet> sets() {
    return Collections.unmodifiableList(sets);
  }

  /** The ports whose clients a manager that stays up would ask to join their groups again. */
  public List<String> reregistrations() {
    return Collections.unmodifiableList(reregistrations);
  }

  /** How such a manager's groups and paths would differ from the running SA's, in words. */
  public List<String> saChanges() {
    return saChanges;
  }

  void pretendSet(SubnetPort port, Attribute attribute, int modifier) {
    sets.add(new PlannedSet(port.toString(), port.guid(), attribute, modifier));
  }

  void pretendReregistration(SubnetPort port) {
    reregistrations.add(port.toString());
  }

  void pretendSa(SaState running, SaPolicy own) {
    saChanges = SaChanges.between(running, own);
  }

  /** Notes the changes, and makes them in the manager's own copy for later stages to build on. */
  void pretend(Object place, List<Field> fields, Struct wanted, Struct held) {
    for (Field field : fields) {
      if (held.getLong(field) != wanted.getLong(field)) {
        changes.add(
            new Change(place.toString(), field, held.getLong(field), wanted.getLong(field)));
        held.copyField(field, wanted);
      }
    }
  }

  void pretendRoute(SubnetNode node) {
    routesBySwitch.merge(node.toString(), 1, Integer::sum);
  }

  void pretendKeys(SubnetPort port, char[] held, char[] wanted) {
    for (int index = 0; index < held.length; index++) {
      if (held[index] != wanted[index]) {
        changes.add(
            new Change(
                port + " index " + index, TableBlocks.P_KEYS.first(), held[index], wanted[index]));
      }
    }
  }

  void pretendEntry(String place, Column column, int index, Struct held, Struct wanted) {
    changes.add(
        new Change(place, column.first(), held.get(column, index), wanted.get(column, index)));
  }
}
