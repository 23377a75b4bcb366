package dev.weft.simulator.workload.goal;

import dev.weft.simulator.workload.job.Phase;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * The operations of all ranks, numbered from 0, and what each waits for. There may be millions, so
 * they are kept in arrays. Runs only read it, and any number can share one.
 */
public final class GoalSchedule {
  static final int NONE = -1;

  private final Location source;
  private final int rankCount;
  private final List<Operation.Kind> kinds = new ArrayList<>();
  private final IntArrayList ranks = new IntArrayList();
  private final LongArrayList amounts = new LongArrayList();
  private final IntArrayList peers = new IntArrayList();
  private final LongArrayList tags = new LongArrayList();
  private final IntArrayList cpus = new IntArrayList();
  private final IntArrayList lines = new IntArrayList();

  /** By operation: how many others it waits for. */
  private final IntArrayList needs = new IntArrayList();

  /** For the start and the end of each operation, the head of a linked list of dependencies. */
  private final IntArrayList heads = new IntArrayList();

  private final IntArrayList nexts = new IntArrayList();
  private final IntArrayList waiters = new IntArrayList();
  private long bytes;
  private long smallestMessageBytes = Long.MAX_VALUE;
  private boolean hasWildcard;

  public GoalSchedule(Location source, int rankCount) {
    this.source = source;
    this.rankCount = rankCount;
  }

  /** Returns its number. */
  public int add(Operation operation) {
    kinds.add(operation.kind());
    ranks.add(operation.rank());
    amounts.add(operation.amount());
    peers.add(operation.peer());
    tags.add(operation.tag());
    cpus.add(operation.cpu());
    lines.add(operation.line());
    needs.add(0);
    heads.add(NONE);
    heads.add(NONE);
    if (operation.kind() == Operation.Kind.SEND) {
      bytes += operation.amount();
      smallestMessageBytes = Math.min(smallestMessageBytes, operation.amount());
    }
    hasWildcard |= operation.peer() == Operation.ANY || operation.tag() == Operation.ANY;
    return size() - 1;
  }

  /** Makes {@code waiter} wait for the end of {@code awaited}, or else only for its start. */
  public void addDependency(int waiter, int awaited, boolean isForEnd) {
    needs.set(waiter, needs.getInt(waiter) + 1);
    nexts.add(heads.set(head(awaited, isForEnd), waiters.size()));
    waiters.add(waiter);
  }

  public int ranks() {
    return rankCount;
  }

  public int size() {
    return kinds.size();
  }

  public int dependencies() {
    return waiters.size();
  }

  /**
   * Runs it on a network that costs next to nothing, and returns the nanoseconds that this took.
   *
   * @throws InputException if it cannot end, or its messages do not match
   */
  public double rehearse() {
    InstantNetwork network = new InstantNetwork();
    new GoalRun(
            this,
            network,
            fault -> {
              throw fault;
            })
        .begin();
    return network.runOut();
  }

  /** The whole of it, as one phase of a job. */
  public Phase asPhase(String title) {
    return new Phase.Given(
        title,
        (transport, onFailure) ->
            new GoalRun(this, transport, fault -> onFailure.accept(fault.getMessage())).work(),
        bytes,
        smallestMessageBytes);
  }

  Operation get(int number) {
    return new Operation(
        kinds.get(number),
        ranks.getInt(number),
        amounts.getLong(number),
        peers.getInt(number),
        tags.getLong(number),
        cpus.getInt(number),
        lines.getInt(number));
  }

  boolean hasWildcard() {
    return hasWildcard;
  }

  int[] copyOfNeeds() {
    return needs.toIntArray();
  }

  void forEachWaiter(int awaited, boolean isForEnd, IntConsumer action) {
    for (int link = heads.getInt(head(awaited, isForEnd));
        link != NONE;
        link = nexts.getInt(link)) {
      action.accept(waiters.getInt(link));
    }
  }

  InputException error(int number, String cause) {
    return source.atLine(lines.getInt(number)).error(cause);
  }

  private static int head(int operation, boolean isForEnd) {
    return 2 * operation + (isForEnd ? 1 : 0);
  }
}
