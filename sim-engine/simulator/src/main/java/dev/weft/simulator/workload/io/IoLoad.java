package dev.weft.simulator.workload.io;

import dev.weft.simulator.host.scsi.Geometry;
import dev.weft.topology.PortRef;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;

/**
 * I/O from some hosts. Each host runs one stream to each volume.
 *
 * @param hosts one port of each
 * @param volumes none means all that the host has disks for
 * @param depth how many I/Os a stream keeps outstanding
 * @param count how many a stream does at most
 * @param span how many bytes of a volume it uses at most, from the start, if that was given
 * @param thinkNs the time between an I/O's end and the next in its place
 */
public record IoLoad(
    String name,
    List<PortRef> hosts,
    List<String> volumes,
    boolean isRandom,
    double readShare,
    int bytes,
    int depth,
    long count,
    long durationNs,
    OptionalLong span,
    long thinkNs,
    boolean verifies,
    OptionalInt serviceLevel,
    long shortestPauseNs) {
  /** Verified data takes memory, so it has a smaller span unless one is given. */
  static final long USUAL_VERIFIED_SPAN = 64 << 20;

  public long spanBytes() {
    return span.orElse(verifies ? USUAL_VERIFIED_SPAN : Long.MAX_VALUE);
  }

  /** Why its I/Os cannot go to a volume of this shape, if they cannot. */
  public Optional<String> misfit(Geometry volume) {
    if (bytes % volume.blockBytes() != 0) {
      return Optional.of(
          String.format(
              Locale.ROOT,
              "%,d bytes are not whole blocks of %d; 4KiB is 4,096 bytes, and 4kB only 4,000",
              bytes,
              volume.blockBytes()));
    }
    return bytes > Math.min(spanBytes(), volume.bytes())
        ? Optional.of("one I/O is larger than the volume or the span")
        : Optional.empty();
  }
}
