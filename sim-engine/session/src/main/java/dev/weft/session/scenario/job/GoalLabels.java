package dev.weft.session.scenario.job;

import dev.weft.simulator.workload.goal.GoalSchedule;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The labels of one rank's block, and the dependencies that name them, before or after. */
final class GoalLabels {
  private static final int UNDEFINED = -1;
  private static final int AMBIGUOUS = -2;

  private final Object2IntOpenHashMap<String> ids = new Object2IntOpenHashMap<>();
  private final List<String> names = new ArrayList<>();
  private final IntArrayList operations = new IntArrayList();

  // By dependency.
  private final IntArrayList waiters = new IntArrayList();
  private final IntArrayList awaited = new IntArrayList();
  private final IntArrayList lines = new IntArrayList();
  private final BitSet isForEnd = new BitSet();

  void define(String label, int operation) {
    int id = idOf(label);
    operations.set(id, operations.getInt(id) == UNDEFINED ? operation : AMBIGUOUS);
  }

  void addDependency(String waiter, String other, boolean needsEnd, int line) {
    isForEnd.set(waiters.size(), needsEnd);
    waiters.add(idOf(waiter));
    awaited.add(idOf(other));
    lines.add(line);
  }

  int dependencies() {
    return waiters.size();
  }

  void addTo(GoalSchedule schedule, int rank, Location source) {
    for (int index = 0; index < waiters.size(); index++) {
      Location at = source.atLine(lines.getInt(index));
      schedule.addDependency(
          operation(waiters.getInt(index), rank, at),
          operation(awaited.getInt(index), rank, at),
          isForEnd.get(index));
    }
  }

  private int operation(int id, int rank, Location at) {
    int operation = operations.getInt(id);
    if (operation < 0) {
      throw at.error(
          "rank %d has %s operation with the label %s",
          rank, operation == UNDEFINED ? "no" : "more than one", Quotes.of(names.get(id)));
    }
    return operation;
  }

  private int idOf(String label) {
    int id = ids.getOrDefault(label, names.size());
    if (id == names.size()) {
      ids.put(label, id);
      names.add(label);
      operations.add(UNDEFINED);
    }
    return id;
  }
}
