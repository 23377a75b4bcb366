package dev.weft.session.scenario.fault;

import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.sm.Secrets;
import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.Step;
import dev.weft.topology.PortRef;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.time.Duration;
import java.util.List;

/** Leaves an M_Key on ports, as some earlier manager might have. */
record SetMKey(Values values) implements Step {
  private static final Key<Located<String>> PORT =
      new Key<>("port", PortSelector.TYPE, "a switch, a host, or one port of a host");
  private static final Key<Long> M_KEY = new Key<>("m_key", Secrets.KEY, "the key");
  private static final Key<Integer> PROTECTION =
      new Key<>("protection", ValueType.integer(0, 3), "the protection level; the default is 0");
  private static final Key<Duration> LEASE =
      new Key<>("lease", Secrets.LEASE, "the lease; the default is for ever");

  static final Key<Step> KEY =
      new Key<>(
          "set_m_key",
          ValueType.mapping(Keys.of("set_m_key", PORT, M_KEY, PROTECTION, LEASE)).map(SetMKey::new),
          "gives ports an M_Key behind the manager's back");

  @Override
  public void addTo(ScenarioPlan plan) {
    Located<String> place = values.require(PORT);
    List<PortRef> ports = plan.names().endPorts(place);
    long key = values.require(M_KEY);
    int protection = values.get(PROTECTION).orElse(0);
    long leaseSeconds = values.get(LEASE).orElse(Duration.ZERO).toSeconds();
    plan.now(
        place.value() + " gets an M_Key at protection level " + protection,
        testbed ->
            ports.forEach(
                port ->
                    testbed
                        .port(port)
                        .info()
                        .set(PortInfo.M_KEY, key)
                        .set(PortInfo.M_KEY_PROTECTION, protection)
                        .set(PortInfo.M_KEY_LEASE, leaseSeconds)));
  }
}
