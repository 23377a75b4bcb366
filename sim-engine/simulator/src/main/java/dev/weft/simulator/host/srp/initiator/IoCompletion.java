package dev.weft.simulator.host.srp.initiator;

import dev.weft.simulator.host.scsi.AccessState;
import dev.weft.simulator.host.scsi.Payloads;
import dev.weft.simulator.host.scsi.Sense;
import dev.weft.simulator.verbs.MemoryRegion;
import java.util.Collection;
import java.util.Optional;

/**
 * How a command ended.
 *
 * @param data what was read; blank if it is all zeros, or nobody asked for the bytes
 */
public record IoCompletion(
    MemoryRegion data, Optional<String> failure, Ending ending, Optional<Sense> sense) {
  /** Whether another path may do better. */
  public enum Ending {
    FINAL,
    /** The target may or may not have the command. */
    PATH_LOST,
    /** The path has no channel on the SL that was asked for. */
    NO_CHANNEL
  }

  static IoCompletion of(MemoryRegion data) {
    return new IoCompletion(data, Optional.empty(), Ending.FINAL, Optional.empty());
  }

  static IoCompletion failed(String why) {
    return failed(why, Ending.FINAL);
  }

  static IoCompletion failed(String why, Ending ending) {
    return new IoCompletion(Payloads.NONE, Optional.of(why), ending, Optional.empty());
  }

  static IoCompletion refused(Sense sense) {
    return new IoCompletion(
        Payloads.NONE, Optional.of(sense.toString()), Ending.FINAL, Optional.of(sense));
  }

  /** The first failure among the parts of a split command, or else all their data. */
  static IoCompletion join(Collection<IoCompletion> parts) {
    return parts.stream()
        .filter(part -> part.failure.isPresent())
        .findFirst()
        .orElseGet(() -> of(Payloads.join(parts.stream().map(IoCompletion::data).toList())));
  }

  boolean isPathLost() {
    return ending == Ending.PATH_LOST;
  }

  /** Whether the target port's ALUA state is why it failed. It has then had no effect. */
  boolean isRefusedByPort() {
    return sense.isPresent() && AccessState.explains(sense.get());
  }
}
