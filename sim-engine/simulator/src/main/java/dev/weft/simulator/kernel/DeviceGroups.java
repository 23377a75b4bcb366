package dev.weft.simulator.kernel;

import java.util.Arrays;
import java.util.List;

/** Which shard runs each group of devices, and which runs software. At first one runs them all. */
final class DeviceGroups {
  /** Where one group runs. Its schedulers share this, since they ask at every hop. */
  static final class Seat {
    final DeviceGroups all;
    Shard shard;

    private Seat(DeviceGroups all, Shard shard) {
      this.all = all;
      this.shard = shard;
    }
  }

  private final Seat[] seats;
  private int schedulers;

  DeviceGroups(int count, Shard only) {
    seats = new Seat[count + 1];
    Arrays.setAll(seats, index -> new Seat(this, only));
  }

  int count() {
    return seats.length - 1;
  }

  /** The group of all software: the programs on every host, and the scenario. */
  int software() {
    return seats.length - 1;
  }

  Seat seatOf(int group) {
    return seats[group];
  }

  Shard shardOf(int group) {
    return seats[group].shard;
  }

  int nextSchedulerId() {
    return schedulers++;
  }

  /** Shares the groups out among the shards, and moves their pending entries with them. */
  void regroup(List<Shard> forDevices, Shard forSoftware) {
    long nowPs = shardOf(software()).nowPs;
    List<CalendarEntry> pending =
        Arrays.stream(seats)
            .map(seat -> seat.shard)
            .distinct()
            .flatMap(shard -> shard.removeAll().stream())
            .toList();
    for (int group = 0; group < count(); group++) {
      seats[group].shard = forDevices.get(group * forDevices.size() / count());
    }
    seats[software()].shard = forSoftware;
    for (Seat seat : seats) {
      seat.shard.nowPs = nowPs;
    }
    pending.forEach(entry -> shardOf(entry.group).add(entry));
  }
}
