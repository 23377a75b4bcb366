package dev.weft.session.scenario.storage;

import dev.weft.management.srp.AddTarget;
import dev.weft.management.srp.SrpMapping;
import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.Step;
import dev.weft.session.section.SrpSection;
import dev.weft.simulator.Testbed;
import dev.weft.simulator.host.srp.initiator.Connector;
import dev.weft.topology.PortRef;
import dev.weft.topology.input.InputException;
import dev.weft.topology.text.Words;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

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

  /** Tells of each refusal, and in the end of how many connections the step made. */
  private static final class Tally {
    private final Testbed testbed;
    private int open;
    private int made;
    private int refused;

    Tally(Testbed testbed, int parts) {
      this.testbed = testbed;
      open = parts;
    }

    void count(String from, AddTarget request, Optional<String> refusal) {
      refusal.ifPresent(
          why ->
              testbed.note(
                  from, "cannot connect to " + testbed.nameOf(request.dgid()) + ": " + why));
      made += refusal.isEmpty() ? 1 : 0;
      refused += refusal.isEmpty() ? 0 : 1;
    }

    void endOne() {
      if (--open == 0) {
        testbed.note(
            "srp",
            Words.count(made, "connection")
                + " made"
                + (refused == 0 ? "" : ", " + refused + " refused"));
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
    String text = "SRP login: " + from.value();
    if (values.has(ADD_TARGET)) {
      plan.names().hostPorts(from);
      PortRef port = plan.names().attachment(from);
      plan.now(text, testbed -> add(testbed, port, values.require(ADD_TARGET)));
    } else {
      List<PortRef> hosts = SrpValues.hosts(plan, from);
      SrpMapping mapping =
          values
              .get(SrpMapping.KEY)
              .or(section::mapping)
              .orElseGet(() -> SrpMapping.named("all", values.location()));
      plan.now(text, testbed -> follow(testbed, hosts, mapping));
    }
  }

  private static void add(Testbed testbed, PortRef port, List<AddTarget> requests) {
    Tally tally = new Tally(testbed, requests.size());
    for (AddTarget request : requests) {
      testbed
          .host(port)
          .srpInitiator()
          .addTarget(
              port,
              request,
              refusal -> {
                tally.count(testbed.topology().name(port), request, refusal);
                tally.endOne();
              });
    }
  }

  private static void follow(Testbed testbed, List<PortRef> hosts, SrpMapping mapping) {
    Tally tally = new Tally(testbed, hosts.size());
    for (PortRef port : hosts) {
      Connector.apply(
          testbed.host(port).srpInitiator(),
          mapping,
          result -> {
            Stream.concat(result.unanswered().stream(), result.plan().problems().stream())
                .forEach(problem -> testbed.note(testbed.topology().node(port).host(), problem));
            result
                .plan()
                .wanted()
                .forEach(
                    path ->
                        tally.count(
                            path.from().toString(),
                            path.request(),
                            Optional.ofNullable(result.refusals().get(path))));
            tally.endOne();
          });
    }
  }
}
