package dev.weft.management.sm;

import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.mad.smp.Lft;
import dev.weft.management.routing.RoutingPlan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The stage that writes the forwarding tables. The window is filled by several switches at once.
 */
final class TableDownload {
  private final SweepContext sweep;
  private final MasterState tenure;
  private final int topLid;
  private final List<TableWriter> writers = new ArrayList<>();

  TableDownload(SweepContext sweep, MasterState tenure, int topLid) {
    this.sweep = sweep;
    this.tenure = tenure;
    this.topLid = topLid;
  }

  /** The tables are in the order of the subnet's switches. */
  void run(RoutingPlan tables, Runnable then) {
    for (SubnetNode node : sweep.subnet().switches()) {

      writers.add(new TableWriter(sweep, node, tables.lft(writers.size()), tenure));
    }
    sweep.forEach("Writing tables", writers, writer -> writer.start(topLid), then);
  }

  int blocksSent() {
    return writers.stream().mapToInt(TableWriter::blocksSent).sum();
  }

  /** What each switch now holds, by its GUID, but for those where a request failed. */
  Map<Long, Lft> completeTables() {
    Map<Long, Lft> complete = new HashMap<>();
    writers.forEach(writer -> writer.ifComplete(complete::put));
    return complete;
  }
}
