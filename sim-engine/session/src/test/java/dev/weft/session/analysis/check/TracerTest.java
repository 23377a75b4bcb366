package dev.weft.session.analysis.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.discovery.SmpClient;
import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.sm.SmSettings;
import dev.weft.simulator.Lab;
import dev.weft.topology.capture.NodeNameMap;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class TracerTest {
  @Test
  void betweenLidsItReadsLittleOfTheFabric() {
    try (Lab lab = Lab.of("generate: {fat_tree: {radix: 8, levels: 3}}")) {
      List<SubnetPort> hosts =
          lab.sweep().subnet().orElseThrow().endPorts().stream()
              .filter(port -> !port.node().isSwitch())
              .toList();
      int from = hosts.get(hosts.size() / 2).lid();
      int to = hosts.get(hosts.size() - 1).lid();
      long[] sent = {0};
      Trace trace =
          lab.run(
              (port, clock, observer, done) -> {
                SmpClient smp = SmSettings.DEFAULT.smpClient(port, clock);
                Tracer.discoverAlong(
                    smp,
                    List.of(from, to),
                    observer,
                    found -> {
                      Subnet part = found.orElseThrow();
                      SubnetPort source =
                          part.endPorts().stream()
                              .filter(end -> end.answersTo(from))
                              .findAny()
                              .orElseThrow();
                      new Tracer(
                              smp,
                              SiteKnowledge.byDescriptions(part, NodeNameMap.NONE),
                              source,
                              to,
                              Optional.empty(),
                              result -> {
                                sent[0] = smp.sent();
                                done.accept(result);
                              })
                          .start();
                    });
              });
      assertThat(trace.outcome()).isEqualTo(Trace.Outcome.DELIVERED);
      assertThat(trace.hops()).hasSize(6);
      assertThat(sent[0]).as("SMPs, of a fabric with 768 linked ports").isLessThan(150);
    }
  }
}
