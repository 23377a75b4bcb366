package dev.weft.simulator.host.srp.initiator;

import dev.weft.simulator.host.scsi.Cdb;
import dev.weft.simulator.verbs.MemoryRegion;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A SCSI command as its issuer sees it, however often it has to be sent.
 *
 * @param buffer gives what is written or, for each attempt, fresh memory to read into
 */
record ScsiRequest(
    int lun, Cdb cdb, Supplier<MemoryRegion> buffer, Consumer<IoCompletion> then, int timeouts) {
  ScsiRequest(int lun, Cdb cdb, Supplier<MemoryRegion> buffer, Consumer<IoCompletion> then) {
    this(lun, cdb, buffer, then, 0);
  }

  ScsiRequest afterTimeout() {
    return new ScsiRequest(lun, cdb, buffer, then, timeouts + 1);
  }
}
