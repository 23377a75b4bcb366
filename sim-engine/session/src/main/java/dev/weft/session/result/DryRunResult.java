package dev.weft.session.result;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.PortState;
import dev.weft.management.mad.smp.TableBlocks;
import dev.weft.management.sm.DryRun;
import dev.weft.management.sm.Secrets;
import dev.weft.management.sm.SweepResult;
import dev.weft.topology.Guids;
import java.util.List;
import java.util.Optional;

/**
 * What {@code --apply} would change.
 *
 * @param reregister the ports whose clients {@code serve} would ask to join their groups again
 * @param sa how the SA of {@code serve} would differ from the one that runs
 * @param rival the manager that is in charge, if weft would give way to one
 */
public record DryRunResult(
    List<FieldChange> fields,
    List<TableChange> tables,
    List<PlannedSet> sets,
    List<String> reregister,
    List<String> sa,
    List<Refusal> refusals,
    Optional<String> rival) {
  public record FieldChange(String place, String field, String from, String to) {}

  public record TableChange(String place, int entries) {}

  public record PlannedSet(String place, String portGuid, String attribute, long modifier) {}

  public record Refusal(String cause, String remedy, boolean onlyServe) {}

  public static DryRunResult of(DryRun dryRun, SweepResult sweep) {
    return new DryRunResult(
        dryRun.changes().stream()
            .map(
                change ->
                    new FieldChange(
                        change.place(),
                        change.field().name(),
                        words(change.field(), change.from()),
                        words(change.field(), change.to())))
            .toList(),
        dryRun.routesBySwitch().entrySet().stream()
            .map(table -> new TableChange(table.getKey(), table.getValue()))
            .toList(),
        dryRun.sets().stream()
            .map(
                set ->
                    new PlannedSet(
                        set.place(),
                        Guids.format(set.portGuid()),
                        set.attribute(),
                        Integer.toUnsignedLong(set.modifier())))
            .toList(),
        dryRun.reregistrations(),
        dryRun.saChanges(),
        sweep.obstacles().stream()
            .map(
                obstacle ->
                    new Refusal(obstacle.cause(), obstacle.remedy(), obstacle.stopsOnlyAnSa()))
            .toList(),
        sweep.rival().map(Object::toString));
  }

  private static String words(Field field, long value) {
    if (Secrets.isKey(field)) {
      return value == 0 ? "none" : "a key";
    }
    if (field.equals(TableBlocks.P_KEYS.first())) {
      return "0x%04x".formatted(value);
    }
    if (field.equals(TableBlocks.TURNS.first())) {
      return (value >>> Byte.SIZE) + ":" + (value & 0xFF);
    }
    if (field.equals(PortInfo.STATE)) {
      return PortState.ofCode((int) value).toString();
    }
    return field.bits() == Long.SIZE ? Guids.format(value) : Long.toString(value);
  }
}
