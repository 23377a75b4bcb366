package dev.weft.simulator.kernel;

import java.util.Arrays;
import java.util.List;

/** Which shard runs each group of devices, and which runs software. At first one runs them all. */
final class DeviceGroups {
  private final Shard[] shards;
  private int schedulers;

  DeviceGroups(int count, Shard only) {
    shards = new Shard[count + 1];
    Arrays.fill(shards, only);
  }

  int count() {
    return shards.length - 1;
  }

  /** The group of all software: the programs on every host, and the scenario. */
  int software() {
    return shards.length - 1;
  }

  Shard shardOf(int group) {
    return shards[group];
  }

  int nextSchedulerId() {
    return schedulers++;
  }

  /** Shares the groups out among the shards, and moves their pending entries with them. */
  void regroup(List<Shard> forDevices, Shard forSoftware) {
    long nowPs = shards[software()].nowPs;
    List<CalendarEntry> pending =
        Arrays.stream(shards).distinct().flatMap(shard -> shard.removeAll().stream()).toList();
    for (int group = 0; group < count(); group++) {
      shards[group] = forDevices.get(group * forDevices.size() / count());
    }
    shards[software()] = forSoftware;
    for (Shard shard : shards) {
      shard.nowPs = nowPs;
    }
    pending.forEach(entry -> shards[entry.group].add(entry));
  }
}
