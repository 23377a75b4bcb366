package dev.weft.session.scenario.storage;

import dev.weft.session.analysis.check.Finding;
import dev.weft.session.scenario.CheckKind;
import dev.weft.session.scenario.Comparison;
import dev.weft.session.scenario.ExpectationCheck;
import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.StepValues;
import dev.weft.session.section.AccessStateWords;
import dev.weft.session.section.SrpSection;
import dev.weft.simulator.Testbed;
import dev.weft.simulator.host.scsi.AccessState;
import dev.weft.simulator.host.scsi.Volume;
import dev.weft.simulator.host.srp.initiator.InitiatorDriver;
import dev.weft.simulator.host.srp.initiator.ScsiDisk;
import dev.weft.simulator.host.srp.initiator.SrpSession;
import dev.weft.topology.PortRef;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.Values;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How many SRP disks there are of some kind. A disk is one path to a volume. */
final class DiskCheck implements ExpectationCheck {
  private static final Key<Comparison> DISKS =
      new Key<>("disks", Comparison.TYPE, "how many disks fit the other keys");
  private static final Key<Located<String>> VOLUME =
      new Key<>("volume", PortSelector.TYPE, "the volumes that they lead to");
  private static final Key<SrpSession.State> STATE =
      new Key<>(
          "state",
          StepValues.oneOf(
              SrpSession.State.RUNNING, SrpSession.State.BLOCKED, SrpSession.State.FAILING),
          "that of their connection");

  private static final Key<AccessState> ACCESS =
      new Key<>(
          "access",
          AccessStateWords.of(AccessState.values()),
          "their ALUA state, as the host last read it");
  static final CheckKind KIND =
      new CheckKind(
          Keys.of(
              "an expectation of disks",
              DISKS,
              SrpValues.FROM,
              SrpValues.TO,
              VOLUME,
              STATE,
              ACCESS),
          DiskCheck::of);

  private final Comparison wanted;
  private final Optional<SrpSession.State> state;
  private final Optional<AccessState> access;
  private final List<PortRef> locals;
  private final Function<Testbed, Stream<SrpSession>> sessions;
  private final Optional<Set<String>> volumes;
  private final String expected;

  private DiskCheck(Values values, ScenarioPlan plan) {
    SrpSection section = SrpValues.section(plan, values.location());
    wanted = values.require(DISKS);
    state = values.get(STATE);
    access = values.get(ACCESS);
    locals = plan.names().hostPorts(values.require(SrpValues.FROM));
    sessions = SrpValues.sessions(plan, values);
    volumes =
        values
            .get(VOLUME)
            .map(names -> SrpValues.volumes(section, names))
            .map(all -> all.stream().map(Volume::name).collect(Collectors.toSet()));
    expected =
        "%s %sdisks%s from %s"
            .formatted(
                wanted,
                Stream.concat(state.stream(), access.stream())
                    .map(given -> given + " ")
                    .collect(Collectors.joining()),
                values.get(VOLUME).map(names -> " of " + names.value()).orElse(""),
                SrpValues.ends(values));
  }

  private static ExpectationCheck of(Values values, ScenarioPlan plan) {
    ExpectationCheck check = new DiskCheck(values, plan);
    values.get(SrpValues.TO).ifPresent(names -> SrpValues.targetPorts(plan, names));
    return check;
  }

  @Override
  public String expected() {
    return expected;
  }

  @Override
  public void look(Testbed testbed, long zeroNs, Consumer<Finding> then) {
    List<ScsiDisk> disks =
        sessions
            .apply(testbed)
            .flatMap(session -> session.disks().stream())
            .filter(disk -> volumes.isEmpty() || volumes.get().contains(disk.volume()))
            .toList();
    long count =
        disks.stream()
            .filter(disk -> access.isEmpty() || access.get() == disk.session().access(disk))
            .map(disk -> disk.session().state())
            .filter(its -> state.orElse(its) == its)
            .count();
    Finding finding = new Finding(wanted.admits(count), "there are " + count + " such disks");
    if (!finding.holds() || !disks.isEmpty()) {
      then.accept(finding);
      return;
    }
    // "No disks" may pass only after a login has been tried and has ended.
    List<InitiatorDriver> hosts =
        locals.stream().map(port -> testbed.host(port).srpInitiator()).toList();
    Optional<InitiatorDriver> busy = hosts.stream().filter(host -> !host.isIdle()).findFirst();
    if (busy.isPresent()) {
      busy.get().whenIdle(() -> look(testbed, zeroNs, then));
    } else if (hosts.stream().noneMatch(InitiatorDriver::hasBegun)) {
      then.accept(new Finding(false, "no srp_connect has been tried there"));
    } else if (access.isPresent()
        || state.orElse(SrpSession.State.RUNNING) != SrpSession.State.RUNNING) {
      then.accept(new Finding(false, "there is no such disk in any state"));
    } else {
      then.accept(finding);
    }
  }
}
