package dev.weft.simulator.workload.io;

import dev.weft.simulator.host.srp.initiator.QueueLimit;
import dev.weft.simulator.host.srp.targets.StorageArray;
import dev.weft.simulator.host.srp.targets.Throttle;
import dev.weft.topology.text.Units;
import dev.weft.topology.text.Words;

/**
 * A limit that has cut a load.
 *
 * @param key the setting that lifts it
 * @param allowed in commands for a depth, and otherwise in bytes; for an array's limit, in a second
 */
public record IoLimit(String key, long allowed, String text) {
  static IoLimit ofDepth(IoLoad load, QueueLimit queue) {
    return new IoLimit(
        queue.key(),
        queue.commands(),
        "depth %d is cut: a %s takes %s at a time; raise %s in %s"
            .formatted(
                load.depth(),
                queue.isPerDisk() ? "disk" : "connection",
                Words.count(queue.commands(), "command"),
                queue.key(),
                queue.isTheTargets() ? "the target" : "the mapping"));
  }

  static IoLimit ofArray(Throttle throttle) {
    StorageArray.Limit limit = throttle.limit();
    String most =
        limit.unit() == StorageArray.Limit.Unit.BYTES
            ? Units.gbps((double) limit.perSecond() * Byte.SIZE / 1e9)
            : Words.number(limit.perSecond()) + " IOPS";
    return new IoLimit(
        limit.unit().key,
        limit.perSecond(),
        "I/Os wait at the array %s, which serves %s; raise its %s"
            .formatted(throttle.array(), most, limit.unit().key));
  }

  static IoLimit ofSize(int commandBytes) {
    return new IoLimit(
        "max_sect",
        commandBytes,
        "each I/O is split into commands of %s; raise max_sect in the mapping"
            .formatted(Units.bytes(commandBytes)));
  }

  static IoLimit ofVolume(long volumeBytes) {
    return new IoLimit(
        "size",
        volumeBytes,
        "span is cut to %s; raise the volume's size".formatted(Units.bytes(volumeBytes)));
  }

  static IoLimit ofUsualSpan() {
    return new IoLimit(
        "span",
        IoLoad.USUAL_VERIFIED_SPAN,
        "verify uses only a volume's first %dMiB; raise span"
            .formatted(IoLoad.USUAL_VERIFIED_SPAN >> 20));
  }
}
