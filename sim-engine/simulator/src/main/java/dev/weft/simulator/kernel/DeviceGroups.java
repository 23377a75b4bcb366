package dev.weft.simulator.kernel;

import java.util.Arrays;
import java.util.List;

/** Which shard runs each group of devices, and which runs software. At first one runs them all. */
final class DeviceGroups {
  private final Shard[] shards;
  private int sources;

  DeviceGroups(int count, Shard only) {
    shards = new Shard[count + 1];
    Arrays.fill(shards, only);
  }

  int count() {
    return shards.length - 1;
  }

  /** The home of every program on every host, and of the scenario. */
  int software() {
    return shards.length - 1;
  }

  Shard shardOf(int home) {
    return shards[home];
  }

  int nextSourceId() {
    return sources++;
  }

  /** Gives each of some shards a run of homes, and moves the pending events along with them. */
  void regroup(List<Shard> forDevices, Shard forSoftware) {
    long nowPs = shards[software()].nowPs;
    List<CalendarEntry> pending =
        Arrays.stream(shards).distinct().flatMap(shard -> shard.removeAll().stream()).toList();
    for (int home = 0; home < count(); home++) {
      shards[home] = forDevices.get(home * forDevices.size() / count());
    }
    shards[software()] = forSoftware;
    for (Shard shard : shards) {
      shard.nowPs = nowPs;
    }
    pending.forEach(event -> shards[event.home].add(event));
  }
}
