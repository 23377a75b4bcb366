package dev.weft.session.scenario.expect;

import dev.weft.session.scenario.CheckKind;
import dev.weft.session.scenario.ExpectationCheck;
import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.topology.PortRef;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.util.Collections;
import java.util.List;

/** Which of weft's own managers are master: those named, and no other. */
final class MasterCheck {
  private static final String NONE = "none";
  private static final Key<List<Located<String>>> MASTER =
      new Key<>(
          "master",
          ValueType.listOf(PortSelector.ONE),
          "the host of the master, one for each subnet, or none");

  static final CheckKind KIND =
      new CheckKind(Keys.of("an expectation of the master", MASTER), MasterCheck::of);

  private MasterCheck() {}

  private static ExpectationCheck of(Values values, ScenarioPlan plan) {
    List<Located<String>> hosts =
        values.require(MASTER).stream().filter(host -> !host.value().equals(NONE)).toList();
    List<List<PortRef>> candidates = hosts.stream().map(plan.names()::endPorts).toList();
    return ExpectationCheck.of(
        words(hosts.stream().map(Located::value).toList()),
        testbed -> {
          List<PortRef> masters = testbed.managers().masters();
          boolean holds =
              masters.size() == candidates.size()
                  && candidates.stream().noneMatch(ports -> Collections.disjoint(ports, masters))
                  && candidates.stream().flatMap(List::stream).toList().containsAll(masters);
          return new ExpectationCheck.Finding(
              holds, words(masters.stream().map(plan.names()::of).toList()));
        });
  }

  private static String words(List<String> masters) {
    return masters.isEmpty()
        ? "there is no master"
        : (masters.size() == 1 ? "the master is " : "the masters are ")
            + String.join(" and ", masters);
  }
}
