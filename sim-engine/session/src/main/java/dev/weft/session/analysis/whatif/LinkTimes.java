package dev.weft.session.analysis.whatif;

import dev.weft.management.graph.SwitchGraph;
import dev.weft.management.routing.RepairForecast;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The {@link SlowestLinks#time} of each link between the switches of a part, in one array. Switches
 * go by their numbers in the whole, so a link has the same index in every part.
 */
final class LinkTimes {
  /** The index of no link, which takes no time. */
  static final int NONE = 0;

  final int[] byIndex;

  private final SwitchGraph whole;
  private final RoutedPart part;
  private final int stride;

  LinkTimes(SwitchGraph whole, RoutedPart part) {
    this.whole = whole;
    this.part = part;
    stride = IntStream.range(0, whole.switchCount()).map(whole::portCount).max().orElse(0) + 1;
    byIndex = new int[whole.switchCount() * stride];
    for (int sw = 0; sw < part.routes().graph().switchCount(); sw++) {
      enter(sw);
    }
  }

  int index(int sw, int port) {
    return sw * stride + port;
  }

  int source(int index) {
    return index / stride;
  }

  int of(int sw, int port) {
    return byIndex[index(sw, port)];
  }

  /** The time on the slowest link of a route. There is none from a switch that is lost. */
  int slowest(int from, int lid) {
    int slowest = 0;
    for (int sw = from; sw != SwitchGraph.NO_SWITCH && part.number(sw) != SwitchGraph.NO_SWITCH; ) {
      int port = part.routes().port(part.number(sw), lid);
      slowest = Math.max(slowest, of(sw, port));
      sw = whole.peer(sw, port);
    }
    return slowest;
  }

  /** The greatest of these times and some others, over the least that is not 0. */
  double spread(int[] others) {
    int least = Arrays.stream(others).min().orElseThrow();
    int most = Arrays.stream(others).max().orElseThrow();
    for (int time : byIndex) {
      least = time == 0 ? least : Math.min(least, time);
      most = Math.max(most, time);
    }
    return SlowestLinks.seconds(most) / SlowestLinks.seconds(least);
  }

  private void enter(int sw) {
    RepairForecast.Routes routes = part.routes();
    int first = index(part.former(sw), 0);
    for (int port = 1, last = routes.graph().portCount(sw); port <= last; port++) {
      byIndex[first + port] = SlowestLinks.time(routes.leaving(sw, port), part.gbps(sw, port));
    }
  }
}
