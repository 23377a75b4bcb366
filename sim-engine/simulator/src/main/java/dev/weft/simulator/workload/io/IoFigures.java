package dev.weft.simulator.workload.io;

import dev.weft.simulator.figures.Distribution;
import dev.weft.topology.text.Words;
import java.util.List;
import java.util.Optional;

/**
 * How a load has fared. Its times include the I/Os that failed, and those that hang. Reading back
 * at its end counts only toward what was verified, unless it fails.
 *
 * @param verified the reads that were compared with what had been written
 * @param corrupt those of them that differed
 * @param unverified the reads of a verifying load that had nothing known to be compared with
 * @param problems the first few failures and corruptions, in words
 * @param unlistedPauses those for which the list had no room
 */
public record IoFigures(
    String name,
    boolean hasEnded,
    long reads,
    long writes,
    long failed,
    long verified,
    long corrupt,
    long unverified,
    long bytes,
    long durationNs,
    Distribution.Summary latencyNs,
    List<String> problems,
    List<IoLimit> limits,
    List<IoPause> pauses,
    long unlistedPauses) {
  public long ios() {
    return reads + writes;
  }

  public boolean isCompleted() {
    return hasEnded && problems.isEmpty();
  }

  /** The first problem, and how many I/Os had one. */
  public Optional<String> failure() {
    String counts =
        failed + corrupt < 2
            ? ""
            : " (%s failed%s)"
                .formatted(
                    Words.count(failed, "I/O"),
                    corrupt == 0 ? "" : ", " + Words.number(corrupt) + " corrupt");
    return problems.stream().findFirst().map(first -> first + counts);
  }

  public long iops() {
    return durationNs == 0 ? 0 : Math.round(ios() * 1e9 / (double) durationNs);
  }

  public double gbps() {
    return durationNs == 0 ? 0 : (double) bytes * Byte.SIZE / (double) durationNs;
  }
}
