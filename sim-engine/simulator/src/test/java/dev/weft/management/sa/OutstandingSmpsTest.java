package dev.weft.management.sa;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.sa.JoinState;
import dev.weft.management.mad.sa.SlToVlRecord;
import dev.weft.management.mad.smp.Smp;
import dev.weft.simulator.Lab;
import dev.weft.simulator.TamperedPort;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A manager's SMPs in flight, as seen at its port, while it sweeps and its SA is busy. */
class OutstandingSmpsTest {
  private static final String FABRIC =
      """
      switches:
        s[1-8]: {ports: 100}
      hosts:
        h[1-8]: {}
      links:
        - h[1-8] -- s[1-8]:1
        - s[1-7]:2 -- s[2-8]:3
      """;

  private final Set<Integer> inFlight = new HashSet<>();
  private int peak;

  @Test
  void sweepsAndMulticastShareOneWindowAndAllQueriesAnother() {
    try (Lab lab = Lab.of(FABRIC)) {
      AdministeredLab sa =
          AdministeredLab.watched(
              lab.on("h1"),
              Lab.settings("max_outstanding_smps: 2, sweep_interval: 10ms"),
              port -> new TamperedPort(port, this::count, this::count));
      Joins joins = new Joins(sa);
      IntStream.rangeClosed(1, 8)
          .forEach(i -> joins.join("h" + i, Joins.BROADCAST, JoinState.FULL).only());
      assertThat(peak).isEqualTo(2);

      List<Mad> queries =
          Stream.of("s6", "s7", "s8")
              .map(
                  name ->
                      sa.ask(SlToVlRecord.TYPE)
                          .with(SlToVlRecord.LID, sa.lid(name))
                          .method(Mad.GET)
                          .mad())
              .toList();
      assertThat(Question.exchange(lab, queries)).hasSize(3);
      assertThat(peak).isEqualTo(4);
    }
  }

  private boolean count(Mad mad) {
    if (mad.get(Mad.CLASS) == Smp.DIRECTED) {
      int id = mad.get(Mad.TRANSACTION_ID);
      if (mad.isResponse()) {
        inFlight.remove(id);
      } else {
        inFlight.add(id);
      }
      peak = Math.max(peak, inFlight.size());
    }
    return true;
  }
}
