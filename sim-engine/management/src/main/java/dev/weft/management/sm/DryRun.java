package dev.weft.management.sm;

import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Column;
import dev.weft.management.mad.Field;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.cc.CcAttribute;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.TableBlocks;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Takes the Sets of a sweep in the place of the devices, and lists what they would change. */
public final class DryRun {
  /** One field of a port or a switch. */
  public record Change(String place, Field field, long from, long to) {}

  /** One Set, by the GUID of the end port that would get it. */
  public record PlannedSet(String place, long portGuid, String attribute, int modifier) {}

  /** A block of a table as it is, by the modifier that reads it, and as it is to be. */
  record BlockChange(int modifier, Struct held, Struct wanted) {}

  private final List<PlannedSet> sets = new ArrayList<>();
  private final List<String> reregistrations = new ArrayList<>();
  private final Set<SubnetPort> broughtUp = new HashSet<>();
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

  /** Also changes the manager's own copy of the attribute, for later stages to build on. */
  void setFields(
      SubnetPort port,
      Attribute attribute,
      int modifier,
      List<Field> fields,
      Struct wanted,
      Consumer<Struct> onValue) {
    sets.add(new PlannedSet(port.toString(), port.guid(), attribute.toString(), modifier));
    boolean isOfPort = attribute == Attribute.PORT_INFO;
    Struct held = isOfPort ? port.info().copy() : port.node().switchInfo();
    for (Field field : fields) {
      if (held.getLong(field) != wanted.getLong(field)) {
        String place = (isOfPort ? port : port.node()).toString();
        changes.add(new Change(place, field, held.getLong(field), wanted.getLong(field)));
        held.copyField(field, wanted);
        if (field.equals(PortInfo.LID) || field.equals(PortInfo.STATE)) {
          broughtUp.add(port);
        }
      }
    }
    if (isOfPort) {
      // No answer is made up, since the manager would then use an M_Key that the port lacks.
      port.assume(held);
    } else {
      onValue.accept(wanted);
    }
  }

  void setBlock(SubnetPort port, Attribute attribute, int modifier, BlockChange block) {
    sets.add(new PlannedSet(port.toString(), port.guid(), attribute.toString(), modifier));
    Column column =
        switch (attribute) {
          case LINEAR_FORWARDING_TABLE -> TableBlocks.OUTPUT_PORTS;
          case P_KEY_TABLE -> TableBlocks.P_KEYS;
          case SL_TO_VL_TABLE -> TableBlocks.LANE_MAP;
          case VL_ARBITRATION_TABLE -> TableBlocks.TURNS;
          default -> throw new IllegalArgumentException("a dry run cannot list " + attribute);
        };
    for (int i = 0; i < column.length(); i++) {
      long from = block.held.get(column, i);
      long to = block.wanted.get(column, i);
      if (from != to && attribute == Attribute.LINEAR_FORWARDING_TABLE) {
        routesBySwitch.merge(port.node().toString(), 1, Integer::sum);
      } else if (from != to) {
        changes.add(
            new Change(port + entry(port, attribute, block.modifier, i), column.first(), from, to));
      }
    }
  }

  void setCongestion(SubnetPort port, CcAttribute attribute, int modifier, List<Change> fields) {
    sets.add(new PlannedSet(port.toString(), port.guid(), attribute.toString(), modifier));
    changes.addAll(fields);
  }

  /** Whether an end port really has the LID and the state that this run now sees in it. */
  boolean reaches(SubnetPort endPort) {
    return !broughtUp.contains(endPort);
  }

  /** Lists what a manager that stays up would do beyond a single sweep. */
  void predictServing(Subnet subnet, InheritedSettings inheritance) {
    subnet.endPorts().stream()
        .filter(port -> ClientReregistration.isDue(port, Set.of()))
        .forEach(port -> reregistrations.add(port.toString()));
    inheritance
        .sa()
        .ifPresent(running -> saChanges = SaChanges.between(running, inheritance.saPolicy()));
  }

  /** Where an entry of a block is in its port's table. */
  private static String entry(SubnetPort port, Attribute attribute, int modifier, int index) {
    if (attribute == Attribute.P_KEY_TABLE) {
      return " index " + ((modifier & 0xFFFF) * TableBlocks.P_KEYS.length() + index);
    } else if (attribute == Attribute.SL_TO_VL_TABLE) {
      return port.node().isSwitch() ? " from port " + (modifier >>> Byte.SIZE) : "";
    }
    int block = modifier >>> Short.SIZE;
    boolean isHigh = block >= TableBlocks.HIGH_PRIORITY_BLOCK;
    int first = isHigh ? TableBlocks.HIGH_PRIORITY_BLOCK : TableBlocks.LOW_PRIORITY_BLOCK;
    return (isHigh ? " high" : " low")
        + " entry "
        + ((block - first) * TableBlocks.TURNS.length() + index);
  }
}
