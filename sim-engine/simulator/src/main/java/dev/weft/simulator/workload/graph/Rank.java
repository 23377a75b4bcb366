package dev.weft.simulator.workload.graph;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One process of a job. It matches the transfers that arrive with the receives that wait for them.
 */
public final class Rank {
  private final List<Rank> all;
  private final int number;
  private final Transport transport;

  /** By sender and tag. No key is in both. */
  private final Long2IntOpenHashMap early = new Long2IntOpenHashMap(0);

  private final Long2ObjectMap<Deque<Runnable>> waiting = new Long2ObjectOpenHashMap<>(0);

  private Rank(List<Rank> all, int number, Transport transport) {
    this.all = all;
    this.number = number;
    this.transport = transport;
  }

  /** The ranks of one job, by their numbers. */
  public static List<Rank> of(int count, Transport transport) {
    List<Rank> all = new ArrayList<>(count);
    IntStream.range(0, count).forEach(number -> all.add(new Rank(all, number, transport)));
    return all;
  }

  public int number() {
    return number;
  }

  void send(int to, int tag, long bytes, Runnable done) {
    transport.transfer(number, to, bytes, done, () -> signal(to, tag));
  }

  void signal(int to, int tag) {
    all.get(to).arrive(key(number, tag));
  }

  void receive(int from, int tag, Runnable done) {
    long key = key(from, tag);
    int arrived = early.remove(key);
    if (arrived == 0) {
      waiting.computeIfAbsent(key, unseen -> new ArrayDeque<>(1)).add(done);
      return;
    }
    if (arrived > 1) {
      early.put(key, arrived - 1);
    }
    done.run();
  }

  void compute(long durationPs, Runnable done) {
    transport.compute(number, durationPs, done);
  }

  private void arrive(long key) {
    Deque<Runnable> receives = waiting.get(key);
    if (receives == null) {
      early.addTo(key, 1);
      return;
    }
    if (receives.size() == 1) {
      waiting.remove(key);
    }
    receives.remove().run();
  }

  private static long key(int from, int tag) {
    return (long) tag << Integer.SIZE | from;
  }
}
