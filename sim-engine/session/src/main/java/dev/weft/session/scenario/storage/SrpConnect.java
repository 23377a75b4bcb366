package dev.weft.session.scenario.storage;

import dev.weft.management.srp.AddTarget;
import dev.weft.management.srp.SrpConnector;
import dev.weft.management.srp.SrpMapping;
import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.Step;
import dev.weft.session.scenario.StepEvent;
import dev.weft.session.scenario.StepKind;
import dev.weft.session.section.SrpSection;
import dev.weft.simulator.Testbed;
import dev.weft.simulator.host.srp.SrpEvent;
import dev.weft.simulator.host.srp.initiator.InitiatorDriver;
import dev.weft.topology.PortRef;
import dev.weft.topology.input.InputException;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongPredicate;

/** Connects initiators: by a mapping, after a search of the fabric, or by add_target strings. */
record SrpConnect(Values values) implements Step {
  private static final Key<List<AddTarget>> ADD_TARGET =
      new Key<>(
          "add_target",
          ValueType.listOf(ValueType.scalar("an add_target string", AddTarget::parse)),
          "what to write to the port's add_target file");

  static final Key<Step> KEY =
      new Key<>(
          "srp_connect",
          SrpValues.orFromAlone(Keys.of("a login", SrpValues.FROM, SrpMapping.KEY, ADD_TARGET))
              .map(SrpConnect::new),
          "logs initiators in to SRP targets");

  /** Emits each refusal and, once all its parts have ended, how many connections the step made. */
  private static final class LoginCount {
    private final Testbed testbed;
    private int open;
    private int made;
    private int refused;

    LoginCount(Testbed testbed, int parts) {
      this.testbed = testbed;
      open = parts;
    }

    void endPart(PortRef host, SrpConnector.Outcome outcome) {
      for (String problem : outcome.problems()) {
        testbed.emit(testbed.topology().node(host).host(), new SrpEvent.SrpMappingProblem(problem));
      }
      for (SrpConnector.Login login : outcome.logins()) {
        if (login.refusal().isPresent()) {
          refused++;
          testbed.emit(
              testbed.host(host).srpInitiator().portNamed(login.from()),
              new SrpEvent.SrpLoginRefused(
                  testbed.nameOf(login.request().dgid()), login.refusal().get()));
        } else if (!login.existed()) {
          made++;
        }
      }
      if (--open == 0) {
        testbed.emit("srp", new SrpEvent.SrpLoginsEnded(made, refused));
      }
    }
  }

  @Override
  public void addTo(ScenarioPlan plan) {
    SrpSection section = SrpValues.section(plan, values.location());
    Located<String> from = values.require(SrpValues.FROM);
    if (values.has(ADD_TARGET)
        && (values.has(SrpMapping.KEY) || values.require(ADD_TARGET).isEmpty())) {
      throw new InputException(
          values.location(ADD_TARGET), "give either a mapping or some add_target strings");
    }
    StepEvent event = StepKind.SRP_CONNECT.of(from.value());
    if (values.has(ADD_TARGET)) {
      plan.names().hostPorts(from);
      PortRef port = plan.names().attachment(from);
      plan.now(event, testbed -> add(testbed, port, values.require(ADD_TARGET)));
    } else {
      List<PortRef> hosts = SrpValues.hosts(plan, from);
      SrpMapping mapping =
          values
              .get(SrpMapping.KEY)
              .or(section::mapping)
              .orElseGet(() -> SrpMapping.named("all", values.location()));
      plan.now(event, testbed -> follow(testbed, hosts, mapping));
    }
  }

  /** What keeps the watchers from undoing an {@code srp_disconnect} with these values. */
  static Consumer<Testbed> stopWatching(ScenarioPlan plan, Values values) {
    List<PortRef> locals = plan.names().hostPorts(values.require(SrpValues.FROM));
    LongPredicate targets = SrpValues.targetGuids(plan, values);
    return testbed ->
        locals.forEach(port -> testbed.host(port).srpInitiator().stopWatching(port, targets));
  }

  private static void add(Testbed testbed, PortRef port, List<AddTarget> requests) {
    if (isTaken(testbed, port)) {
      return;
    }
    LoginCount count = new LoginCount(testbed, requests.size());
    InitiatorDriver initiator = testbed.host(port).srpInitiator();
    for (AddTarget request : requests) {
      initiator
          .connector()
          .add(initiator.nameOf(port), List.of(request), outcome -> count.endPart(port, outcome));
    }
  }

  private static void follow(Testbed testbed, List<PortRef> hosts, SrpMapping mapping) {
    List<PortRef> free = hosts.stream().filter(port -> !isTaken(testbed, port)).toList();
    LoginCount count = new LoginCount(testbed, free.size());
    for (PortRef port : free) {
      testbed.host(port).srpInitiator().follow(mapping, outcome -> count.endPart(port, outcome));
    }
  }

  /** Says so if a guest has the host. */
  private static boolean isTaken(Testbed testbed, PortRef port) {
    Optional<String> cause = testbed.takenByGuest(port);
    cause.ifPresent(text -> testbed.emit("srp", new SrpEvent.SrpMappingProblem(text)));
    return cause.isPresent();
  }
}
