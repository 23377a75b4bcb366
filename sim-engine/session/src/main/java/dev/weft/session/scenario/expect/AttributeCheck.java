package dev.weft.session.scenario.expect;

import static java.util.Objects.requireNonNull;

import dev.weft.management.discovery.SmpClient;
import dev.weft.management.mad.Layout;
import dev.weft.management.mad.Transactions;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.DirectedRoute;
import dev.weft.management.mad.smp.NodeInfo;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.SmInfo;
import dev.weft.management.mad.smp.SwitchInfo;
import dev.weft.management.sm.Secrets;
import dev.weft.management.sm.SmSettings;
import dev.weft.session.analysis.check.Finding;
import dev.weft.session.scenario.CheckKind;
import dev.weft.session.scenario.Comparison;
import dev.weft.session.scenario.ExpectationCheck;
import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.StepValues;
import dev.weft.simulator.Testbed;
import dev.weft.simulator.host.mad.HostProcess;
import dev.weft.topology.PortRef;
import dev.weft.topology.input.InputException;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.Named;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The answer to a real Get, sent by the shortest directed route. */
record AttributeCheck(Values values, PortRef target, Optional<PortRef> from, FieldDemands fields)
    implements ExpectationCheck {
  private static final Map<Attribute, Layout> LAYOUTS =
      new EnumMap<>(
          Map.of(
              Attribute.NODE_INFO,
              NodeInfo.LAYOUT,
              Attribute.SWITCH_INFO,
              SwitchInfo.LAYOUT,
              Attribute.PORT_INFO,
              PortInfo.LAYOUT,
              Attribute.SM_INFO,
              SmInfo.LAYOUT));

  private static final Key<Attribute> ATTRIBUTE =
      new Key<>(
          "attribute", StepValues.oneOf(LAYOUTS.keySet().toArray(Attribute[]::new)), "what to get");
  private static final Key<Located<String>> PORT =
      new Key<>("port", PortSelector.TYPE, "the port or the node to ask");
  private static final Key<Located<String>> FROM =
      new Key<>("from", PortSelector.TYPE, "who asks; the default is the master");
  private static final Key<Long> M_KEY =
      new Key<>("m_key", Secrets.KEY, "the key to ask with; the default is 0");
  private static final Key<Boolean> ANSWERED =
      new Key<>("answered", ValueType.bool(), "false to expect a timeout");
  private static final Key<List<Named<Comparison>>> FIELDS =
      new Key<>("fields", FieldDemands.TYPE, "fields by their names in smpquery, and their values");

  static final CheckKind KIND =
      new CheckKind(
          Keys.of("an expectation of an attribute", ATTRIBUTE, PORT, FROM, M_KEY, ANSWERED, FIELDS),
          AttributeCheck::of);

  private static ExpectationCheck of(Values values, ScenarioPlan plan) {
    Located<String> place = values.require(PORT);
    if (values.has(FIELDS) && !values.get(ANSWERED).orElse(true)) {
      throw new InputException(values.location(FIELDS), "a Get that is not answered has no fields");
    }
    return new AttributeCheck(
        values,
        PortSelector.hasPortNumbers(place)
            ? plan.names().port(place)
            : plan.names().attachment(place),
        values.get(FROM).map(plan.names()::attachment),
        new FieldDemands(
            values.get(FIELDS).orElse(List.of()),
            requireNonNull(LAYOUTS.get(values.require(ATTRIBUTE))).fields()));
  }

  @Override
  public String expected() {
    String what = values.require(ATTRIBUTE) + " of " + values.require(PORT).value();
    return what
        + (!isAnswered()
            ? " goes unanswered"
            : values.has(FIELDS) ? " has " + fields : " is answered");
  }

  @Override
  public void look(Testbed testbed, long zeroNs, Consumer<Finding> then) {
    PortRef asker = from.orElseGet(() -> ProbeRoutes.usual(testbed));
    DirectedRoute route = ProbeRoutes.route(testbed, asker, target).orElse(null);
    if (route == null) {
      then.accept(new Finding(false, "no link leads there from " + testbed.topology().name(asker)));
      return;
    }
    HostProcess process = testbed.hostPort(asker).probe();
    Consumer<Finding> finish =
        finding -> {
          process.kill();
          then.accept(finding);
        };
    Attribute attribute = values.require(ATTRIBUTE);
    new SmpClient(new Transactions(process.port(), process, SmSettings.DEFAULT_LIMITS.impatient()))
        .get(
            route.withKey(values.get(M_KEY).orElse(0L)),
            attribute,
            attribute == Attribute.PORT_INFO ? target.port() : 0,
            data ->
                finish.accept(
                    new Finding(
                        isAnswered() && fields.fault(data).isEmpty(),
                        fields.fault(data).orElse("it is answered"))),
            failure ->
                finish.accept(
                    new Finding(!isAnswered() && failure.status().isEmpty(), failure.toString())));
  }

  private boolean isAnswered() {
    return values.get(ANSWERED).orElse(true);
  }
}
