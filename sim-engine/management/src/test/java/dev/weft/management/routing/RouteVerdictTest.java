package dev.weft.management.routing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.graph.SwitchGraph;
import dev.weft.management.mad.smp.Lft;
import org.junit.jupiter.api.Test;

/** Shows that the judge of all the other tests can find each fault. */
class RouteVerdictTest {
  private final SwitchGraph chain =
      new Sketch(3).link(0, 1).link(1, 2).addHosts(0, 2).addHosts(2, 3).graph();
  private final RoutingPlan tables = PortCountingEngine.MIN_HOP.route(chain).tables();
  private final int lastHost = chain.topLid();

  @Test
  void countsHostToHostRoutes() {
    assertThat(RouteVerdict.of(chain, tables))
        .isEqualTo(new RouteVerdict(0, false, 2 * 3, 2 * 3 * 2 * 2));
  }

  @Test
  void findsAMissingEntry() {
    tables.set(1, lastHost, Lft.NO_ROUTE);
    assertThat(RouteVerdict.of(chain, tables).lost()).isEqualTo(2);
  }

  @Test
  void findsAForwardingLoop() {
    tables.set(1, lastHost, 1);
    assertThat(RouteVerdict.of(chain, tables).lost()).isEqualTo(2);
  }

  @Test
  void findsDeliveryToTheWrongHost() {
    tables.set(2, lastHost, tables.port(2, lastHost - 1));
    assertThat(RouteVerdict.of(chain, tables).lost()).isEqualTo(3);
  }

  @Test
  void findsTheCreditLoopOfShortestPathsOnARing() {
    RouteVerdict verdict = RouteVerdict.of("minhop", Fabrics.ring(5).graph());
    assertThat(verdict.lost()).isZero();
    assertThat(verdict.creditLoop()).isTrue();
  }
}
