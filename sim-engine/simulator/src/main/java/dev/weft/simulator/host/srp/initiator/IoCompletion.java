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
 * @param isPathLost the target may or may not have the command, and another path may do better
 */
public record IoCompletion(
    MemoryRegion data, Optional<String> failure, boolean isPathLost, Optional<Sense> sense) {
  static IoCompletion of(MemoryRegion data) {
    return new IoCompletion(data, Optional.empty(), false, Optional.empty());
  }

  static IoCompletion failed(String why) {
    return new IoCompletion(Payloads.NONE, Optional.of(why), false, Optional.empty());
  }

  static IoCompletion refused(Sense sense) {
    return new IoCompletion(
        Payloads.NONE, Optional.of(sense.toString()), false, Optional.of(sense));
  }

  /** Whether the target port's ALUA state is why it failed. It has then had no effect. */
  boolean isRefusedByPort() {
    return sense.isPresent() && AccessState.explains(sense.get());
  }

  static IoCompletion lost(String why) {
    return new IoCompletion(Payloads.NONE, Optional.of(why), true, Optional.empty());
  }

  /** The first failure among the parts of a split command, or else all their data. */
  static IoCompletion join(Collection<IoCompletion> parts) {
    return parts.stream()
        .filter(part -> part.failure.isPresent())
        .findFirst()
        .orElseGet(() -> of(Payloads.join(parts.stream().map(IoCompletion::data).toList())));
  }
}
